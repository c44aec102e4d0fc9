package dev.backblast.client;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.Dialler;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.client.udp.UdpTransport;
import dev.backblast.internal.connection.ConnectToken;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A connection to a server, for a real game. One thread, usually the game's own, makes all the calls:
 *
 * <pre>{@code
 * try (GameClient client = GameClient.connect(token, new ArenaFactory(), listener)) {
 *     while (client.update() != ClientState.ENDED) {     // once a frame, at any frame rate
 *         if (client.state() == ClientState.PLAYING) {
 *             client.controls().set(Arena.RUN, 1);
 *             draw(client.scene());
 *         }
 *     }
 * }
 * }</pre>
 */
public final class GameClient implements AutoCloseable {
    private static final long CLOSING_POLL_NANOS = 2_000_000;

    private final Dialler dialler;
    private final ClientCore core;

    private GameClient(
            ConnectToken token, GameFactory game, ClientListener listener, ClientOptions options, Transport transport)
            throws IOException {
        dialler = new Dialler(transport, token.servers());
        try {
            core = new ClientCore(
                    token,
                    SharedGame.forPerson(game),
                    options,
                    InputLimits.HONEST,
                    news -> news.accept(listener),
                    ClientObserver.NONE,
                    dialler,
                    System.nanoTime());
        } catch (Throwable e) {
            dialler.close();
            throw e;
        }
    }

    /** Starts connecting with the default options. */
    public static GameClient connect(byte[] token, GameFactory game, ClientListener listener) throws IOException {
        return connect(token, game, listener, ClientOptions.defaults());
    }

    /**
     * Starts connecting over UDP, without waiting for the server.
     *
     * @param token the 2,048 bytes from a matchmaker, or from the {@code token} command
     * @throws IllegalArgumentException if that is not a connect token
     * @throws IOException if no socket can be opened
     */
    public static GameClient connect(byte[] token, GameFactory game, ClientListener listener, ClientOptions options)
            throws IOException {
        return connect(token, game, listener, options, new UdpTransport());
    }

    /** Starts connecting through the game's own transport, with the default options. */
    public static GameClient connect(byte[] token, GameFactory game, ClientListener listener, Transport transport)
            throws IOException {
        return connect(token, game, listener, ClientOptions.defaults(), transport);
    }

    /**
     * Starts connecting through the game's own transport. The client then opens no socket.
     *
     * @throws IllegalArgumentException if the token is not a connect token
     * @throws IOException if the transport can dial none of the token's servers
     */
    public static GameClient connect(
            byte[] token, GameFactory game, ClientListener listener, ClientOptions options, Transport transport)
            throws IOException {
        return new GameClient(ConnectToken.parse(token), game, listener, options, transport);
    }

    /**
     * Reads what has arrived, calls the listener, sends the inputs that are due, and draws the scene for now. An
     * exception from the listener comes out at the end, and leaves the client sound.
     */
    public ClientState update() {
        long nowNanos = System.nanoTime();
        dialler.deliverTo(core, nowNanos);
        core.turn(nowNanos);
        return state();
    }

    public ClientState state() {
        return core.state();
    }

    /** For a loading screen: how much of the game's files has arrived, from 0 to 1. */
    public double progress() {
        return core.progress();
    }

    /** The mode that is being loaded or played. It is empty for the server's own config, and until the server has said. */
    public String mode() {
        return core.mode();
    }

    /** Why the client has ended, in words for the player. Empty until it has. */
    public String endReason() {
        return core.endReason();
    }

    /** The game as the server configured it. Like the controls and the scene, it exists once the client is playing, and each
     * change of mode brings a new one. */
    public Game game() {
        return core.session().game().game();
    }

    public Controls controls() {
        return core.session().controls();
    }

    public Scene scene() {
        return core.session().scene();
    }

    /** The smoothed time that an input takes to the server and back, less its wait in the server's buffer. */
    public Duration roundTrip() {
        return core.session().roundTrip();
    }

    /** The share of the server's last 256 packets that was lost, from 0 to 1. */
    public double loss() {
        return core.lossFraction();
    }

    /** The delay that the server adds to this player's inputs to hide their jitter. It changes about once a second. */
    public Duration bufferDepth() {
        return core.session().bufferDepth();
    }

    /**
     * Tells the server that the player has left, and closes the socket or the transport's channel. If commands are under
     * way, it first waits until the rules have had them, and gives up once 3 s have passed in which they took none.
     */
    @Override
    public void close() {
        try {
            core.leave(System.nanoTime());
            while (!core.hasHungUp() && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(CLOSING_POLL_NANOS);
                dialler.deliverTo(core, System.nanoTime());
                core.update(System.nanoTime());
            }
            core.hangUp(System.nanoTime());
            core.rethrow();
        } finally {
            dialler.close();
        }
    }
}
