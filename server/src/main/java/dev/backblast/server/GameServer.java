package dev.backblast.server;

import dev.backblast.internal.server.service.ServiceBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The production server, inside your own program. It has its own threads, and any thread may call it. The
 * {@code server} command, an embedded swarm and the kit all run one. Implemented by Backblast only.
 *
 * <pre>{@code
 * try (GameServer server = GameServer.builder().game(new MyGame()).bind("127.0.0.1:0").key(hexKey).start()) {
 *     byte[] token = TokenIssuer.withKey(hexKey).token().server(server.address()).issue();
 *     ...
 *     server.drain(Duration.ofSeconds(30));
 * }
 * }</pre>
 */
public interface GameServer extends AutoCloseable {
    static GameServerBuilder builder() {
        return new ServiceBuilder();
    }

    /** Where it listens, as {@code HOST:PORT}. */
    String address();

    /** The live view's URL, if there is an admin port. It ends in a slash, after which go {@code metrics} and the rest. */
    Optional<String> adminUrl();

    /** Where browsers connect, as {@code HOST:PORT}, if it has a {@linkplain GameServerBuilder#web web endpoint}. */
    Optional<String> webAddress();

    /**
     * The hashes that a browser's {@linkplain dev.backblast.token.TokenBuilder#ticket ticket} needs: those of the current
     * certificate and of the next. There are none with a certificate of your own, or with no web endpoint.
     */
    List<String> webHashes();

    /** The clients that are connected, spectators included. */
    int connections();

    /**
     * Refuses newcomers, tells the members how long they have, and returns once they have left or been sent away, and
     * every result has been delivered or, after 10 s, logged.
     */
    void drain(Duration timeout) throws InterruptedException;

    /**
     * Waits until the server has drained or was closed, and its results have been delivered or logged.
     *
     * @throws IllegalStateException if its thread has died
     */
    void awaitStop() throws InterruptedException;

    /**
     * Stops at once, and frees the ports. The rules of each room hear that it has ended, but only a {@link #drain} tells the
     * members. Results get 10 s to be delivered, and the rest are logged whole.
     */
    @Override
    void close();
}
