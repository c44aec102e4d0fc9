package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Message.Join;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection's way through the game layer: greeted, seated, and perhaps told why it must go. */
public final class Session {
    /** How long a connection may take to join, so that one which never does cannot keep a place. */
    private static final long JOIN_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    /** How long a farewell is repeated before the disconnect. A client that has heard it leaves sooner. */
    private static final long FAREWELL_NANOS = Ticks.NANOS_PER_SECOND / 2;

    private static final int LAST_WORD_COPIES = 3;

    private final ServerContext context;
    private final Lobby lobby;
    private final int connection;
    private final long clientId;
    private final UserData wish;

    /** Present from the first Hello until the lobby has answered the Join. */
    private @Nullable Applicant applicant;

    private @Nullable Participant participant;
    private @Nullable Farewell farewell;
    private boolean farewellSent;
    private long deadlineNanos;
    private long answeredTick;

    public Session(ServerContext context, Lobby lobby, int connection, long clientId, UserData wish, long nowNanos) {
        this.context = context;
        this.lobby = lobby;
        this.connection = connection;
        this.clientId = clientId;
        this.wish = wish;
        this.deadlineNanos = nowNanos + JOIN_NANOS;
        lobby.setReturning(clientId, true);
    }

    public boolean seated() {
        return participant != null;
    }

    /** Acts on a message, or throws {@link MalformedException} for one that no client sends. */
    public void receive(Message message, long tick, long nowNanos) {
        if (message instanceof Inputs inputs) {
            if (participant != null) {
                Inputs kept = inputs.copy();
                lobby.inTurn(participant.membership().room, () -> take(kept, nowNanos));
            }
        } else if (message instanceof Commands commands) {
            catchUp();
            if (participant != null) {
                participant.receive(commands);
            }
        } else if (!(message instanceof Hello || message instanceof Join)) {
            throw new MalformedException("not a client's message");
        } else if (farewell == null && answeredTick != tick) {
            answeredTick = tick; // One answer a tick is plenty, and caps what asking can cost.
            if (message instanceof Join join) {
                join(join, tick, nowNanos);
            } else if (participant == null) {
                greet((Hello) message, nowNanos);
            }
        }
    }

    /** Does what is due with time, and returns whether the connection should now be closed. */
    public boolean expired(long nowNanos) {
        if (participant != null && participant.events().overflowed()) {
            drop(nowNanos);
            dismiss(Farewell.TOO_SLOW, "the client fell " + Wire.MAX_UNACKNOWLEDGED + " events behind");
        }
        if (farewell != null) {
            deadlineNanos = farewellSent ? deadlineNanos : nowNanos + FAREWELL_NANOS;
            farewellSent = true;
            context.sender().send(connection, farewell, nowNanos);
        }
        return participant == null && nowNanos - deadlineNanos >= 0;
    }

    public void dismiss(int reason, String text) {
        leave();
        dismissed(new Farewell(reason, text));
    }

    /** Gives up the place for good. */
    public void leave() {
        release().ifPresent(lobby::vacate);
    }

    /** Loses the connection, and has the seat held for the server's grace. */
    public void drop(long nowNanos) {
        release()
                .ifPresent(left ->
                        lobby.hold(left, context.settings().rejoinGrace().toNanos(), nowNanos));
    }

    /** Makes way for a newer connection of the same client, and has the seat held for as long as that may take to join. */
    public void supersede(long nowNanos) {
        release()
                .ifPresent(left -> lobby.hold(
                        left,
                        Math.max(JOIN_NANOS, context.settings().rejoinGrace().toNanos()),
                        nowNanos));
        for (int i = 0; i < LAST_WORD_COPIES; i++) {
            context.sender()
                    .send(connection, new Farewell(Farewell.REPLACED, "the same client has connected again"), nowNanos);
        }
    }

    private void take(Inputs inputs, long readNanos) {
        try {
            if (participant != null) {
                participant.receive(inputs, readNanos);
            }
        } catch (MalformedException e) {
            context.traffic().drop(DropReason.BAD_MESSAGE);
        }
    }

    /** The room's backlog may hold a tick that sends this client away. */
    private void catchUp() {
        if (participant != null) {
            lobby.catchUp(participant.membership().room);
        }
    }

    private Optional<Membership> release() {
        catchUp();
        withdraw();
        lobby.setReturning(clientId, false);
        Optional<Membership> place = Optional.ofNullable(participant).map(Participant::membership);
        participant = null;
        return place;
    }

    private void withdraw() {
        if (applicant != null) {
            lobby.modes().release(wish.room());
            applicant = null;
        }
    }

    private void dismissed(Farewell reason) {
        participant = null;
        farewell = farewell != null ? farewell : reason;
    }

    private void greet(Hello hello, long nowNanos) {
        String game = lobby.modes().gameName();
        Optional<Mode> wanted = lobby.modes().find(wish.mode());
        if (hello.wireVersion() != Wire.VERSION) {
            dismiss(Farewell.WRONG_VERSION, Wire.mismatch(hello.wireVersion()));
        } else if (!hello.game().equals(game)) {
            dismiss(
                    Farewell.WRONG_GAME,
                    "the server runs the game '" + game + "', and the client '" + hello.game() + "'");
        } else if (wanted.isEmpty()) {
            dismiss(Farewell.UNKNOWN_MODE, lobby.modes().explainUnknown(wish.mode()));
        } else {
            applicant = applicant != null
                    ? applicant
                    : new Applicant(
                            connection,
                            clientId,
                            wish,
                            lobby.promiseMode(clientId, wish, wanted.get()),
                            this::dismissed);
            offer(applicant, hello.offset(), nowNanos);
        }
    }

    private void offer(Applicant client, int offset, long nowNanos) {
        byte[] terms = client.mode().terms;
        if (offset < terms.length) {
            ByteBuffer piece = ByteBuffer.wrap(terms, offset, Math.min(Message.Offer.MAX_PIECE, terms.length - offset));
            context.sender().send(connection, new Message.Offer(terms.length, offset, piece), nowNanos);
        }
    }

    private void join(Join join, long tick, long nowNanos) {

        Applicant client = applicant;
        if (client != null && farewell == null) {
            if (join.fingerprint() != client.mode().fingerprint) {
                dismiss(
                        Farewell.WRONG_SCHEMA,
                        "the client has another schema of the game '"
                                + lobby.modes().gameName() + "'");
                return;
            }
            Participant admitted = lobby.admit(client, tick, nowNanos);
            participant = farewell == null ? admitted : null; // The rules may have kicked it at once.
            withdraw();
        }
        if (participant != null) {
            Membership place = participant.membership();
            context.sender()
                    .send(connection, new Message.Welcome(place.room.name(), place.member.slot(), tick), nowNanos);
        }
    }
}
