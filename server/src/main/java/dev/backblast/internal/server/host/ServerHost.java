package dev.backblast.internal.server.host;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.server.web.WebEndpoint;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.udp.ServerEndpoint;
import dev.backblast.internal.udp.SocketDriver;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running server: a core, its sockets and its tick thread. Any thread may call it, and only {@link #close} waits.
 * {@code AdminServer.start} gives it an admin port.
 */
public final class ServerHost implements Managed, AutoCloseable {
    /** How long closing waits for one room. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(ServerHost.class);

    private final Configuration hosting;
    private final ServerSetup setup;
    private final ServerEndpoint endpoint;
    private final @Nullable WebEndpoint web;
    private final TickMonitor monitor;
    private final Watchdog watchdog;
    private final CompletableFuture<Void> finished;
    private volatile boolean draining;
    private boolean closed;

    /**
     * Binds the socket and starts ticking.
     *
     * @param hosting the {@link HostOptions}
     * @throws IOException with one line that names the cause
     */
    public ServerHost(Configuration hosting, Key key, ServerSetup setup) throws IOException {
        this.hosting = hosting;
        this.setup = setup;
        endpoint = ServerEndpoint.bind(
                hosting.get(HostOptions.BIND),
                hosting.get(HostOptions.TRANSPORT),
                hosting.get(HostOptions.SOCKET_BUFFER));
        WebEndpoint opened = null;
        try {
            opened = hosting.isGiven(WebOptions.WEB) ? new WebEndpoint(hosting, key, address(), maxPlayers()) : null;
            web = opened;
            ServerCore core = new ServerCore(
                    setup,
                    key,
                    hosting.get(HostOptions.PROTOCOL_ID),
                    publicAddresses(List.of()),
                    new SecureRandom(),
                    () -> System.currentTimeMillis() / 1000,
                    web == null ? endpoint.sink() : web.switchboard().around(endpoint.sink()),
                    System.nanoTime());
            monitor = new TickMonitor(core, System.nanoTime());
        } catch (Throwable e) {
            endpoint.close();
            Optional.ofNullable(opened).ifPresent(WebEndpoint::close);
            throw e;
        }
        finished = monitor.drained().applyToEither(endpoint.closed(), unused -> null);
        watchdog = new Watchdog(endpoint.thread(), monitor);
        endpoint.start(web == null ? monitor : web.switchboard().around(monitor));
        watchdog.start();
    }

    public InetSocketAddress address() {
        return endpoint.localAddress();
    }

    /** Where browsers connect, if the settings ask for that. */
    public Optional<WebEndpoint> web() {
        return Optional.ofNullable(web);
    }

    @Override
    public List<String> webHashes() {
        return web == null ? List.of() : web.hashes();
    }

    public SocketDriver transport() {
        return endpoint.transport();
    }

    public int grantedSocketBufferBytes() {
        return endpoint.grantedReceiveBufferBytes();
    }

    @Override
    public int maxPlayers() {
        return setup.settings().maxPlayers();
    }

    /** The game in a mode, or under the server's own config if there is no such mode. */
    public LoadedGame game(String mode) {
        return setup.modes().getOrDefault(mode, setup.game());
    }

    @Override
    public boolean isTicking() {
        return !endpoint.closed().isDone() && monitor.isTicking(System.nanoTime());
    }

    @Override
    public boolean isDraining() {
        return draining;
    }

    /** As of the last tick. */
    @Override
    public Occupancy occupancy() {
        return monitor.occupancy();
    }

    /** Runs a quick task on the tick thread, between two ticks. The future fails if the server has stopped. */
    public <T> CompletableFuture<T> ask(Function<TickMonitor, T> task) {
        try {
            return CompletableFuture.supplyAsync(() -> task.apply(monitor), endpoint.executor());
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    public void setKeys(List<Key> keys) {
        tell(core -> {
            core.netcode().setKeys(keys);
            web().ifPresent(open -> open.setKey(keys.get(0)));
        });
    }

    @Override
    public void setExtraPublicAddresses(List<InetSocketAddress> extra) {
        List<InetSocketAddress> all = publicAddresses(extra);
        tell(core -> core.netcode().setPublicAddresses(all));
    }

    /** Refuses newcomers, and gives those present until the timeout. A second call sets a new timeout. */
    public void drain(Duration timeout) {
        draining = true;
        web().ifPresent(WebEndpoint::drain);
        tell(core -> core.drain(timeout, System.nanoTime()));
    }

    /** Completes when the server has drained or was closed, and fails with the cause if its thread has died. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Fails with a {@link TimeoutException} once the tick thread has stood still for longer than its players wait. */
    public CompletableFuture<Void> stuck() {
        return watchdog.stuck();
    }

    /** Words such as " in room finals", or else nothing. */
    public String whereStuck() {
        return watchdog.where();
    }

    /**
     * Stops at once, frees the port and ends every room. Only a {@link #drain} tells the players. Not for the tick
     * thread.
     */
    @Override
    public void close() {
        watchdog.close();
        endpoint.stop();
        awaitEnd();
        web().ifPresent(WebEndpoint::close);
        finished.complete(null);
    }

    public boolean isTickThread() {
        return Thread.currentThread().equals(endpoint.thread());
    }

    /** One room's rules may never return, which must not cost the other rooms their results. */
    private synchronized void awaitEnd() {
        long patienceNanos = Math.max(0, PATIENCE.toNanos() - watchdog.stillNanos());
        if (!closed && !endsRoomByRoom(endpoint.closed(), patienceNanos)) {
            Executor elsewhere = task -> new DefaultThreadFactory("backblast-rescue", true)
                    .newThread(task)
                    .start();
            endsRoomByRoom(CompletableFuture.runAsync(monitor.core()::rescue, elsewhere), PATIENCE.toNanos());
        }
        closed = true;
    }

    /** Waits for as long as rooms keep ending, and returns whether the work has. */
    private boolean endsRoomByRoom(CompletableFuture<Void> work, long firstPatienceNanos) {
        for (long nanos = firstPatienceNanos; ; nanos = PATIENCE.toNanos()) {
            int stopped = monitor.core().roomsStopped();
            if (work.handle((done, failure) -> true)
                    .completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS)
                    .join()) {
                return true;
            } else if (stopped == monitor.core().roomsStopped()) {
                return false;
            }
        }
    }

    /** A standard matchmaker gives the client the public address, and seals the one that the server has bound. */
    private List<InetSocketAddress> publicAddresses(List<InetSocketAddress> extra) {
        List<InetSocketAddress> all = new ArrayList<>();
        hosting.all(HostOptions.PUBLIC_ADDRESS).forEach(all::addAll);
        all.add(address());
        web().ifPresent(open -> all.add(open.address()));
        all.addAll(extra);
        return all;
    }

    private void tell(Consumer<ServerCore> order) {
        try {
            endpoint.executor().execute(() -> order.accept(monitor.core()));
        } catch (RejectedExecutionException e) {
            LOG.debug("The tick thread takes no more orders: {}", e.getMessage());
        }
    }
}
