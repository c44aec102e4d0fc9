package dev.backblast.internal.harness;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.server.host.ServerHost;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The production host, on a free loopback port. */
public record LoopbackServer(ServerHost host, TokenSource tokens) implements LocalServer {
    private static final long PATIENCE_SECONDS = 30;

    /** Starts it, or throws with one line that names the cause. */
    public static LoopbackServer start(ServerSetup setup, Key key, long protocolId) throws IOException {
        ServerHost host = ServerHost.start(HostSettings.loopback(key, protocolId), setup);
        return new LoopbackServer(host, new TokenMinter(key, protocolId, host.publicAddresses()));
    }

    @Override
    public <T> T ask(Function<ServerCore, T> question) {
        return Network.await(
                host.ask(monitor -> question.apply(monitor.core())).orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    @Override
    public void pause(long nanos) {
        long endNanos = System.nanoTime() + nanos;
        var unused = host.ask(monitor -> {
            while (System.nanoTime() < endNanos) {
                LockSupport.parkNanos(endNanos - System.nanoTime());
            }
            return true;
        });
    }

    @Override
    public void close() {
        host.close();
    }
}
