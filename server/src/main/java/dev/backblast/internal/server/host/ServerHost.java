package dev.backblast.internal.server.host;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.udp.ServerEndpoint;
import dev.backblast.internal.udp.SocketDriver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running server: a core, its socket and its tick thread. Any thread may call it, and only {@link #close} waits.
 * {@code AdminServer.start} gives it an admin port.
 */
public final class ServerHost implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerHost.class);

    private final HostSettings hosting;
    private final ServerSetup setup;
    private final ServerEndpoint endpoint;
    private final TickMonitor monitor;
    private final CompletableFuture<Void> finished;
    private volatile boolean draining;

    private ServerHost(HostSettings hosting, ServerSetup setup, ServerEndpoint endpoint) {
        this.hosting = hosting;
        this.setup = setup;
        this.endpoint = endpoint;

        ServerCore core = new ServerCore(
                setup,
                hosting.key(),
                hosting.protocolId(),
                ownAddresses(),
                new SecureRandom(),
                () -> System.currentTimeMillis() / 1000,
                endpoint.sink(),
                System.nanoTime());

        monitor = new TickMonitor(core, System.nanoTime());
        finished = monitor.drained().applyToEither(endpoint.closed(), unused -> null);
    }

    /**
     * Binds the socket and starts ticking.
     *
     * @throws IOException with one line that names the cause
     */
    public static ServerHost start(HostSettings hosting, ServerSetup setup) throws IOException {
        ServerEndpoint endpoint = ServerEndpoint.bind(hosting.bind(), hosting.transport(), hosting.socketBufferBytes());
        try {
            ServerHost host = new ServerHost(hosting, setup, endpoint);
            endpoint.start(host.monitor);
            return host;
        } catch (RuntimeException e) {
            endpoint.close();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return endpoint.localAddress();
    }

    public SocketDriver transport() {
        return endpoint.transport();
    }

    public int grantedSocketBufferBytes() {
        return endpoint.grantedReceiveBufferBytes();
    }

    public ServerSettings settings() {
        return setup.settings();
    }

    public LoadedGame game() {
        return setup.game();
    }

    /** The game in a mode, or under the server's own config if there is no such mode. */
    public LoadedGame game(String mode) {
        return setup.modes().getOrDefault(mode, setup.game());
    }

    public boolean isTicking() {
        return !endpoint.closed().isDone() && monitor.isTicking(System.nanoTime());
    }

    public boolean isDraining() {
        return draining;
    }

    /** The players as of the last tick, with those who are still joining or leaving. */
    public int connections() {
        return occupancy().connections();
    }

    /** As of the last tick. */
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
        tell(core -> core.netcode().setKeys(keys));
    }

    /** Accepts tokens that name these addresses, besides the configured ones. */
    public void setExtraPublicAddresses(List<InetSocketAddress> extra) {
        List<InetSocketAddress> all =
                Stream.concat(ownAddresses().stream(), extra.stream()).toList();
        tell(core -> core.netcode().setPublicAddresses(all));
    }

    /** Refuses newcomers, and gives those present until the timeout. A second call sets a new timeout. */
    public void drain(Duration timeout) {
        draining = true;
        tell(core -> core.drain(timeout, System.nanoTime()));
    }

    /** Completes when the server has drained or was closed, and fails with the cause if its thread has died. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Stops at once and frees the port. Only a {@link #drain} tells the players. */
    @Override
    public void close() {
        endpoint.close();
    }

    /** A standard matchmaker gives the client the public address, and seals the one that the server has bound. */
    private List<InetSocketAddress> ownAddresses() {
        return Stream.concat(hosting.publicAddresses().stream(), Stream.of(address()))
                .toList();
    }

    private void tell(Consumer<ServerCore> order) {
        try {
            endpoint.executor().execute(() -> order.accept(monitor.core()));
        } catch (RejectedExecutionException e) {
            LOG.debug("The tick thread takes no more orders: {}", e.getMessage());
        }
    }
}
