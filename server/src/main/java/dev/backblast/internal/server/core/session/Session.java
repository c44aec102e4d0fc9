package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Message.Join;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One connection's way through the game layer: greeted, seated, and perhaps told why it must go. */
public final class Session {
    /** How long a connection may take to join, so that one which never does cannot keep a place. */
    private static final long JOIN_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    /** How long a farewell is repeated before the disconnect. A client that has heard it leaves sooner. */
    private static final long FAREWELL_NANOS = Ticks.NANOS_PER_SECOND / 2;

    /** The terms as they go on the wire, and the fingerprint that a client must answer them with. */
    public static final class Greeting {
        private final byte[] terms;
        private final int fingerprint;

        public Greeting(ServerSettings settings, LoadedGame game) {
            terms = new Terms(settings.tickRate(), settings.snapshotRate(), game.configText(), game.description())
                    .toBytes();
            fingerprint = Wire.fingerprint(game);
        }
    }

    private final ServerContext context;
    private final Lobby lobby;
    private final Greeting greeting;
    private final int connection;
    private final UserData wish;
    private @Nullable Player player;
    private @Nullable Farewell farewell;
    private long deadlineNanos;
    private long answeredTick;
    private int wireVersion = 1;

    public Session(
            ServerContext context, Lobby lobby, Greeting greeting, int connection, UserData wish, long nowNanos) {
        this.context = context;
        this.lobby = lobby;
        this.greeting = greeting;
        this.connection = connection;
        this.wish = wish;
        this.deadlineNanos = nowNanos + JOIN_NANOS;
    }

    public boolean seated() {
        return player != null;
    }

    /** Acts on a message, or throws {@link MalformedException} for one that no client sends. */
    public void receive(Message message, long tick, long nowNanos) {
        if (message instanceof Inputs inputs) {
            if (player != null) {
                player.receive(inputs, nowNanos);
            }
        } else if (!(message instanceof Hello || message instanceof Join)) {
            throw new MalformedException("not a client's message");
        } else if (farewell == null && answeredTick != tick) {
            answeredTick = tick; // One answer a tick is plenty, and caps what asking can cost.
            if (message instanceof Hello hello) {
                greet(hello, nowNanos);
            } else {
                join((Join) message, tick, nowNanos);
            }
        }
    }

    /** Does what is due with time, and returns whether the connection should now be closed. */
    public boolean expired(long nowNanos) {
        if (player != null && player.events().overflowed()) {
            dismiss(Farewell.TOO_SLOW, "the client fell " + Wire.MAX_UNACKNOWLEDGED + " events behind", nowNanos);
        }
        if (farewell != null) {
            context.sender().send(connection, farewell, nowNanos);
        }
        return player == null && nowNanos - deadlineNanos >= 0;
    }

    public void dismiss(int reason, String text, long nowNanos) {
        leave();
        if (farewell == null) {
            farewell = new Farewell(reason, text);
            deadlineNanos = nowNanos + FAREWELL_NANOS;
        }
    }

    /** The room is gone already, so there is nothing to leave. */
    public void evict(long nowNanos) {
        player = null;
        dismiss(Farewell.ROOM_FAILED, "the room was closed by an error in the game's rules", nowNanos);
    }

    public void leave() {
        Player left = player;
        player = null;
        if (left != null) {
            lobby.unseat(left);
        }
    }

    private void greet(Hello hello, long nowNanos) {
        String game = context.game().name();
        if (hello.wireVersion() < 1 || hello.wireVersion() > Wire.VERSION) {
            dismiss(
                    Farewell.WRONG_VERSION,
                    "the server speaks wire versions 1 to " + Wire.VERSION + ", and the client " + hello.wireVersion(),
                    nowNanos);
        } else if (!hello.game().equals(game)) {
            dismiss(
                    Farewell.WRONG_GAME,
                    "the server runs the game '" + game + "', and the client '" + hello.game() + "'",
                    nowNanos);
        } else if (hello.offset() < greeting.terms.length) {
            wireVersion = hello.wireVersion();
            int length = Math.min(Message.Offer.MAX_PIECE, greeting.terms.length - hello.offset());
            ByteBuffer piece = ByteBuffer.wrap(greeting.terms, hello.offset(), length);
            context.sender()
                    .send(connection, new Message.Offer(greeting.terms.length, hello.offset(), piece), nowNanos);
        }
    }

    private void join(Join join, long tick, long nowNanos) {
        if (join.fingerprint() != greeting.fingerprint) {
            dismiss(
                    Farewell.WRONG_SCHEMA,
                    "the client has another schema of the game '"
                            + context.game().name() + "'",
                    nowNanos);
            return;
        }
        if (player == null && lobby.isFull(wish.room())) {
            dismiss(Farewell.ROOM_FULL, "the room '" + wish.room() + "' is full", nowNanos);
            return;
        }
        player = player != null ? player : lobby.seat(new Applicant(connection, wireVersion, wish), tick, nowNanos);
        if (player == null) {
            evict(nowNanos);
        } else {
            context.sender().send(connection, new Message.Welcome(player.room().name(), player.slot(), tick), nowNanos);
        }
    }
}
