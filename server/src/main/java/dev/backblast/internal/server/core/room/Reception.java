package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Fetch;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Message.Join;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.Ticks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Takes each connection from its Hello to a place in a room, passes its packets on to that room, and sees it out. */
public final class Reception implements NetcodeServer.Listener {
    /** How long a connection may take to join, beyond its time for loading, or to hear its last events and leave, so that none can keep a place. */
    private static final long UNSEATED_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    /** How long they have for their last events once a drain's time is up. */
    private static final long LAST_CALL_NANOS = 4 * Ticks.NANOS_PER_SECOND;

    private static final int MAX_PARTINGS_PER_SECOND = 60;

    private static final int LAST_WORD_COPIES = 3;

    /** Connections are looked after in turns, each about this many times a second. */
    private static final int ROUNDS_PER_SECOND = 10;

    private static final Farewell TIMED_OUT = new Farewell(
            Farewell.TIMED_OUT, "the connection timed out, since the server heard nothing from this client");
    private static final Farewell REPLACED = new Farewell(Farewell.REPLACED, "the same client has connected again");

    public final ServerContext context;
    public final Lobby lobby;
    private final Shipping shipping;
    private final long graceNanos;
    private final @Nullable Connection[] connections;

    /** {@code connectionLayer} makes the layer that this listens to. */
    public Reception(
            ServerSetup setup,
            RandomGenerator entropy,
            Function<NetcodeServer.Listener, NetcodeServer> connectionLayer) {
        this.context = new ServerContext(setup, entropy, connectionLayer.apply(this));
        this.lobby = new Lobby(context);
        this.shipping = new Shipping(context.sender, context.settings.tickRate());
        this.graceNanos = context.settings.rejoinGrace().toNanos();
        this.connections = new Connection[context.settings.maxPlayers()];
    }

    @Override
    public void connected(int slot, long clientId, UserData wish, long nowNanos) {
        context.counters.newcomers += lobby.held.of(clientId) == null ? 1 : 0;
        connections[slot] = new Connection(slot, clientId, wish, nowNanos);
        lobby.held.connected(in(slot));
    }

    @Override
    public void payload(int slot, byte[] data, int offset, int length, long nowNanos) {
        Connection client = in(slot);
        Room room = client.room();
        if (room != null && MessageCodec.isForRoom(data[offset])) {
            lobby.schedule.deliver(room, client, data, offset, length, nowNanos);
            return;
        }
        try {
            answer(client, context.read(data, offset, length), nowNanos);
        } catch (MalformedException e) {
            context.badMessage();
        }
    }

    @Override
    public void disconnected(int slot, boolean timedOut, long nowNanos) {
        release(in(slot), timedOut ? graceNanos : 0, nowNanos);
        in(slot).parting = null;
        connections[slot] = null;
    }

    /** The seat is held for as long as the newer connection may take to join. */
    @Override
    public void superseded(int slot, long nowNanos) {
        release(in(slot), Math.max(UNSEATED_NANOS, graceNanos), nowNanos);
        sayLast(slot, REPLACED, nowNanos);
    }

    /** The client may be alive and not reading, or heard no more while it still hears. */
    @Override
    public void timingOut(int slot, long nowNanos) {
        sayLast(slot, Objects.requireNonNullElse(in(slot).farewell(), TIMED_OUT), nowNanos);
    }

    @Override
    public int reservedAgainst(long clientId) {
        return lobby.held.reservedAgainst(clientId);
    }

    @Override
    public boolean admits(long clientId, boolean isConnected, long nowNanos) {
        return !lobby.isDraining()
                || ((isConnected || lobby.held.expects(clientId)) && !lobby.isPastClosing(nowNanos, 0));
    }

    /** Sends last events and pieces, and looks after the connections whose turn it is on this tick. */
    public void tend(long nowNanos) {
        int tickRate = context.settings.tickRate();
        if (Ticks.due(context.tick(), Math.min(tickRate, MAX_PARTINGS_PER_SECOND), tickRate)) {
            // A copy, since seeing one off may visit a room, which may send out more.
            List.copyOf(context.parting).forEach(client -> seeOff(client, nowNanos));
            context.parting.removeIf(client -> client.parting == null);
        }
        shipping.tick(nowNanos);
        int turns = tickRate / ROUNDS_PER_SECOND;
        for (int slot = (int) (context.tick() % turns); slot < connections.length; slot += turns) {
            Connection client = connections[slot];
            if (client != null) {
                tend(client, nowNanos);
            }
        }
    }

    private void seeOff(Connection client, long nowNanos) {
        Parting parting = client.parting;
        if (parting != null && parting.isOver()) {
            client.parting = null;
            if (client.farewell() == null) {
                context.netcode.fence(client.slot); // A Join for the old world may still be on its way.
                offer(client, lobby.modeFor(client)).unheard = true;
            }
            tend(client, nowNanos);
        } else if (parting != null) {
            context.sender.sendParting(client, parting, context.tick(), nowNanos);
        }
    }

    /** Repeats a farewell or an offer until the client has heard it, and closes a connection whose time is up. */
    private void tend(Connection client, long nowNanos) {
        if (client.room() != null) {
            client.seatedNanos = nowNanos;
            if (client.overwhelmed) {
                dismiss(client, Room.TOO_SLOW, graceNanos, nowNanos);
            }
            return;
        }
        if (client.farewell() == null && !admits(client.clientId, false, nowNanos)) {
            dismiss(client, Room.SHUTDOWN, 0, nowNanos);
        }
        Shipping.Order order = client.order;
        boolean timeIsUp = nowNanos - client.seatedNanos >= UNSEATED_NANOS + (order == null ? 0 : order.allowedNanos)
                || lobby.isPastClosing(nowNanos, LAST_CALL_NANOS);
        Farewell farewell = client.farewell();
        if (farewell != null && (client.parting == null || timeIsUp)) {
            context.sender.send(client.slot, farewell, nowNanos);
        } else if (order != null && order.unheard) {
            context.sender.sendOffer(client.slot, order.mode, nowNanos);
        }
        if (timeIsUp) {
            release(client, graceNanos, nowNanos);
            context.netcode.disconnect(client.slot, nowNanos);
        }
    }

    private void sayLast(int slot, Farewell farewell, long nowNanos) {
        for (int i = 0; i < LAST_WORD_COPIES; i++) {
            context.sender.send(slot, farewell, nowNanos);
        }
    }

    private void answer(Connection client, Message message, long nowNanos) {
        if (message instanceof Inputs inputs && client.parting != null) {
            client.parting.receive(inputs, context.tick(), nowNanos);
        } else if (message instanceof Inputs || message instanceof Commands) {
            return;
        } else if (!(message instanceof Hello || message instanceof Fetch || message instanceof Join)) {
            context.badMessage();
        } else if (client.farewell() != null || client.parting != null || client.room() != null) {
            return;
        } else if (message instanceof Fetch fetch) {
            answered(client, fetch.tag()).ifPresent(order -> shipping.add(order, fetch));
        } else if (client.answeredTick != context.tick()) {
            client.answeredTick = context.tick(); // One answer a tick is plenty, and caps what asking can cost.
            if (message instanceof Join join) {
                answered(client, join.tag()).ifPresent(order -> join(client, order.mode, join, nowNanos));
            } else {
                greet(client, (Hello) message, nowNanos);
            }
        }
    }

    /** Its order, if that is what a tag names. */
    private static Optional<Shipping.Order> answered(Connection client, int tag) {
        Optional<Shipping.Order> order = Optional.ofNullable(client.order).filter(own -> own.mode.offer.tag() == tag);
        order.ifPresent(own -> own.unheard = false);
        return order;
    }

    private void greet(Connection client, Hello hello, long nowNanos) {
        Optional<Farewell> refusal = context.modes.refusal(hello, client.wish.mode());
        if (refusal.isPresent()) {
            dismiss(client, refusal.get(), 0, nowNanos);
            return;
        }
        Shipping.Order order = client.order != null ? client.order : offer(client, lobby.modeFor(client));
        context.sender.sendOffer(client.slot, order.mode, nowNanos);
    }

    private void join(Connection client, Mode mode, Join join, long nowNanos) {
        if (join.fingerprint() != mode.fingerprint) {
            String text = "the client has another schema of the game '" + mode.game.name() + "'";
            dismiss(client, new Farewell(Farewell.WRONG_SCHEMA, text), 0, nowNanos);
            return;
        }
        context.netcode.fence(client.slot); // Inputs and commands for an earlier world may still be on their way.
        client.backTimeMillis = join.backTimeMillis();
        client.seatedNanos = nowNanos;
        withdrawOffer(client);
        lobby.admit(client, mode, nowNanos).ifPresent(other -> offer(client, other).unheard = true);
    }

    private static Shipping.Order offer(Connection client, Mode mode) {
        client.order = new Shipping.Order(client.slot, mode);
        return client.order;
    }

    private void dismiss(Connection client, Farewell farewell, long holdNanos, long nowNanos) {
        release(client, holdNanos, nowNanos);
        client.dismiss(farewell);
        client.seatedNanos = nowNanos;
    }

    private void release(Connection client, long holdNanos, long nowNanos) {
        withdrawOffer(client);
        lobby.release(client, holdNanos, nowNanos);
    }

    private static void withdrawOffer(Connection client) {
        if (client.order != null) {
            client.order.cancel();
            client.order = null;
        }
    }

    private Connection in(int slot) {
        return Objects.requireNonNull(connections[slot]);
    }
}
