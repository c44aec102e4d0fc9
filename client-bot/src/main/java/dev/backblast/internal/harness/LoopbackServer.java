package dev.backblast.internal.harness;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.service.ServiceBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The production server, on a free loopback port. */
public record LoopbackServer(Service service, TokenSource tokens) implements LocalServer {
    private static final long PATIENCE_SECONDS = 30;

    /**
     * Starts it, or throws with one line that names the cause.
     *
     * @param hosting settings of the {@code server} command, such as its admin port or protocol id
     */
    public static LoopbackServer start(ServerSetup setup, Key key, Configuration hosting) throws IOException {
        try {
            Service service = new ServiceBuilder()
                    .set(hosting)
                    .playing(setup)
                    .bind("127.0.0.1:0")
                    .key(key.toHex())
                    .start();
            return new LoopbackServer(
                    service,
                    new TokenMinter(
                            key,
                            hosting.get(HostOptions.PROTOCOL_ID),
                            List.of(List.of(service.host().address()))));
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public <T> T ask(Function<ServerCore, T> question) {
        return Network.await(service.host()
                .ask(monitor -> question.apply(monitor.core()))
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    @Override
    public void pause(long nanos) {
        long endNanos = System.nanoTime() + nanos;
        var unused = service.host().ask(monitor -> {
            while (System.nanoTime() < endNanos) {
                LockSupport.parkNanos(endNanos - System.nanoTime());
            }
            return true;
        });
    }

    @Override
    public void close() {
        service.close();
    }
}
