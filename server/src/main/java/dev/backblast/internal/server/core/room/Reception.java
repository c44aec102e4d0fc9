package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Message.Join;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.Ticks;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes each connection from its Hello to a place in a room, passes its packets on to that room, and sees it out. */
public final class Reception implements NetcodeServer.Listener {
    /** How long a connection may take to join, so that one which never does cannot keep a place. */
    private static final long JOIN_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    /** How long a farewell is repeated before the disconnect. A client that has heard it leaves sooner. */
    private static final long FAREWELL_NANOS = Ticks.NANOS_PER_SECOND / 2;

    private static final int LAST_WORD_COPIES = 3;

    /** Connections are looked after in turns, each about this many times a second. */
    private static final int ROUNDS_PER_SECOND = 10;

    private static final Farewell SHUTDOWN = new Farewell(Farewell.SHUTDOWN, "the server is shutting down");
    private static final Farewell REPLACED = new Farewell(Farewell.REPLACED, "the same client has connected again");
    private static final Farewell TOO_SLOW =
            new Farewell(Farewell.TOO_SLOW, "the client fell " + Wire.MAX_UNACKNOWLEDGED + " events behind");

    public final ServerContext context;
    public final Lobby lobby;
    private final long graceNanos;
    private final @Nullable Connection[] connections;

    /** {@code connectionLayer} makes the layer that this listens to. */
    public Reception(ServerSetup setup, Function<NetcodeServer.Listener, NetcodeServer> connectionLayer) {
        this.context = new ServerContext(setup, connectionLayer.apply(this));
        this.lobby = new Lobby(context);
        this.graceNanos = context.settings.rejoinGrace().toNanos();
        this.connections = new Connection[context.settings.maxPlayers()];
    }

    @Override
    public void connected(int slot, long clientId, UserData wish, long nowNanos) {
        context.counters.newcomers += lobby.held.of(clientId) == null ? 1 : 0;
        connections[slot] = new Connection(slot, clientId, wish, nowNanos + JOIN_NANOS);
        lobby.held.setReturning(clientId, true);
    }

    @Override
    public void payload(int slot, byte[] data, int offset, int length, long nowNanos) {
        Connection client = in(slot);
        Room room = client.room();
        if (!MessageCodec.isForRoom(data[offset])) {
            answer(client, data, offset, length, nowNanos);
        } else if (room != null) {
            lobby.schedule.deliver(room, client, data, offset, length, nowNanos);
        }
    }

    @Override
    public void disconnected(int slot, boolean timedOut, long nowNanos) {
        release(in(slot), timedOut ? graceNanos : 0, nowNanos);
        connections[slot] = null;
    }

    /** The seat is held for as long as the newer connection may take to join. */
    @Override
    public void superseded(int slot, long nowNanos) {
        release(in(slot), Math.max(JOIN_NANOS, graceNanos), nowNanos);
        for (int i = 0; i < LAST_WORD_COPIES; i++) {
            context.sender.send(slot, REPLACED, nowNanos);
        }
    }

    @Override
    public int reservedAgainst(long clientId) {
        return lobby.held.reservedAgainst(clientId);
    }

    /** For a drain. Otherwise a Join that is under way would be seated in a room that has already been told. */
    public void dismissTheUnseated(long nowNanos) {
        for (Connection client : connections) {
            if (client != null && client.room() == null) {
                dismiss(client, SHUTDOWN, 0, nowNanos);
            }
        }
    }

    /** Repeats farewells, and closes the connections whose time is up, for those whose turn it is on this tick. */
    public void tend(boolean shuttingDown, long nowNanos) {
        int turns = context.settings.tickRate() / ROUNDS_PER_SECOND;
        for (int slot = (int) (context.tick() % turns); slot < connections.length; slot += turns) {
            Connection client = connections[slot];
            if (client != null) {
                tend(client, shuttingDown, nowNanos);
            }
        }
    }

    private void tend(Connection client, boolean shuttingDown, long nowNanos) {
        if (shuttingDown) {
            dismiss(client, SHUTDOWN, 0, nowNanos);
        } else if (client.overwhelmed) {
            dismiss(client, TOO_SLOW, graceNanos, nowNanos);
        }
        Farewell farewell = client.farewell();
        if (farewell != null) {
            client.deadlineNanos = client.farewellSent ? client.deadlineNanos : nowNanos + FAREWELL_NANOS;
            client.farewellSent = true;
            context.sender.send(client.slot, farewell, nowNanos);
        }
        if (client.room() == null && nowNanos - client.deadlineNanos >= 0) {
            context.netcode.disconnect(client.slot, nowNanos);
        }
    }

    private void answer(Connection client, byte[] data, int offset, int length, long nowNanos) {
        Message message;
        try {
            message = context.read(data, offset, length);
        } catch (MalformedException e) {
            context.badMessage();
            return;
        }
        if (!(message instanceof Hello || message instanceof Join)) {
            context.badMessage();
        } else if (client.farewell() == null && client.answeredTick != context.tick()) {
            client.answeredTick = context.tick(); // One answer a tick is plenty, and caps what asking can cost.
            if (message instanceof Join join) {
                join(client, join, nowNanos);
            } else if (client.room() == null) {
                greet(client, (Hello) message, nowNanos);
            }
        }
    }

    private void greet(Connection client, Hello hello, long nowNanos) {
        Modes modes = lobby.modes;
        Optional<Farewell> refusal = modes.refusal(hello, client.wish.mode());
        if (refusal.isPresent()) {
            dismiss(client, refusal.get(), 0, nowNanos);
            return;
        }
        if (client.offered == null) {
            client.offered =
                    lobby.promiseMode(client, modes.find(client.wish.mode()).orElseThrow());
        }
        client.offered.offerFrom(hello.offset()).ifPresent(piece -> context.sender.send(client.slot, piece, nowNanos));
    }

    private void join(Connection client, Join join, long nowNanos) {
        Mode mode = client.offered;
        if (mode != null && join.fingerprint() != mode.fingerprint) {
            String text = "the client has another schema of the game '" + mode.game.name() + "'";
            dismiss(client, new Farewell(Farewell.WRONG_SCHEMA, text), 0, nowNanos);
        } else if (mode != null) {
            client.backTimeMillis = join.backTimeMillis();
            lobby.admit(client, mode, nowNanos);
            withdrawOffer(client);
        }
        Room room = client.room();
        if (room != null) {
            Message welcome = new Message.Welcome(room.name(), client.member().slot(), context.tick());
            context.sender.send(client.slot, welcome, nowNanos);
        }
    }

    private void dismiss(Connection client, Farewell farewell, long holdNanos, long nowNanos) {
        release(client, holdNanos, nowNanos);
        client.dismiss(farewell);
    }

    private void release(Connection client, long holdNanos, long nowNanos) {
        withdrawOffer(client);
        lobby.release(client, holdNanos, nowNanos);
    }

    private void withdrawOffer(Connection client) {
        if (client.offered != null) {
            lobby.modes.release(client.wish.room());
            client.offered = null;
        }
    }

    private Connection in(int slot) {
        return Objects.requireNonNull(connections[slot]);
    }
}
