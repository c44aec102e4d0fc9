package dev.backblast.internal.harness;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.service.ResultPost;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.service.ServicePlan;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The production server, on a free loopback port. */
public final class LoopbackServer implements LocalServer {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** How soon a paused server notices that its pause was cut short. */
    private static final long NAP_NANOS = 10_000_000;

    private final Service service;
    private final TokenSource tokens;
    private volatile long pausedUntilNanos = System.nanoTime();

    /**
     * Starts it, or throws an {@code UncheckedIOException} with one line that names the cause.
     *
     * @param hosting settings of the {@code server} command, such as its admin port or protocol id
     */
    public LoopbackServer(ServerSetup setup, Key key, Configuration hosting) {
        Configuration all = hosting.with(HostOptions.BIND, "127.0.0.1:0");
        service = new Service(ServicePlan.of(all, key, setup, Map.of()), ResultPost::log);
        List<InetSocketAddress> addresses = List.of(service.host().address());
        tokens = new TokenMinter(key, all.get(HostOptions.PROTOCOL_ID), List.of(addresses))
                .withWebs(service.webAddress().map(web -> new WebAddress(web, service.webHashes())).stream()
                        .toList());
    }

    public Service service() {
        return service;
    }

    @Override
    public TokenSource tokens() {
        return tokens;
    }

    @Override
    public <T> T ask(Function<ServerCore, T> question) {
        long pausedNanos = Math.max(0, pausedUntilNanos - System.nanoTime());
        return Network.await(service.host()
                .ask(monitor -> question.apply(monitor.core()))
                .orTimeout(pausedNanos + PATIENCE_NANOS, TimeUnit.NANOSECONDS));
    }

    @Override
    public void pause(long nanos) {
        pausedUntilNanos = System.nanoTime() + nanos;
        var unused = service.host().ask(monitor -> {
            while (System.nanoTime() < pausedUntilNanos) {
                LockSupport.parkNanos(Math.min(NAP_NANOS, pausedUntilNanos - System.nanoTime()));
            }
            return true;
        });
    }

    @Override
    public void close() {
        pausedUntilNanos = System.nanoTime();
        service.close();
    }
}
