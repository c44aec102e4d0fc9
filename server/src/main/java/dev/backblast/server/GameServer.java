package dev.backblast.server;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.service.Service;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/**
 * The production server, inside your own program. It has its own threads, and any thread may call it.
 *
 * <pre>{@code
 * try (GameServer server = GameServer.builder().game(new MyGame()).bind("127.0.0.1:0").key(hexKey).start()) {
 *     byte[] token = TokenIssuer.withKey(hexKey).token().server(server.address()).issue();
 *     ...
 *     server.drain(Duration.ofSeconds(30));
 * }
 * }</pre>
 */
public final class GameServer implements AutoCloseable {
    private final Service service;

    GameServer(Service service) {
        this.service = service;
    }

    public static GameServerBuilder builder() {
        return new GameServerBuilder();
    }

    /** Where it listens, as {@code HOST:PORT}. */
    public String address() {
        return Addresses.format(service.host().address());
    }

    /** The live view's URL, if there is an admin port. It ends in a slash, after which go {@code metrics} and the rest. */
    public Optional<String> adminUrl() {
        return service.adminUrl();
    }

    /** The clients that are connected, spectators included. */
    public int connections() {
        return service.host().connections();
    }

    /** Refuses newcomers, tells the members how long they have, and returns once they have left or been sent away. */
    public void drain(Duration timeout) throws InterruptedException {
        service.host().drain(timeout);
        awaitStop();
    }

    /**
     * Waits until the server has drained or was closed.
     *
     * @throws IllegalStateException if its thread has died
     */
    public void awaitStop() throws InterruptedException {
        try {
            service.host().finished().get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("the server failed: " + e.getCause(), e);
        }
    }

    /** Stops at once, and frees the ports. Only a {@link #drain} tells the members. Results get 10 s to be delivered. */
    @Override
    public void close() {
        service.close();
    }
}
