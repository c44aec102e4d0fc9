package dev.backblast.internal.server.core;

import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.DutyCycle;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.session.Lobby;
import dev.backblast.internal.server.core.session.Room;
import dev.backblast.internal.server.core.session.ServerContext;
import dev.backblast.internal.server.core.session.Session;
import dev.backblast.internal.sim.LoadedGame;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A whole server, without socket, clock or thread: datagrams and the time go in, and datagrams come out of the sink.
 * Netty drives it in real time and the test kit in virtual time, as {@link DutyCycle} describes. One thread owns it.
 */
public final class ServerCore implements DutyCycle {
    /** Sessions are looked after in turns, each about this many times a second. */
    private static final int ROUNDS_PER_SECOND = 10;

    /** As good as forever, and still within the range of a count of nanoseconds. */
    private static final Duration LONGEST_DRAIN = Duration.ofDays(100 * 365);

    private final NetcodeServer netcode;
    private final ServerContext context;
    private final Lobby lobby;
    private final LoadedGame game;
    private final TickSchedule schedule;
    private final MessageCodec reader = new MessageCodec();
    private final @Nullable Session[] sessions;
    private long nowNanos;
    private boolean draining;
    private long drainDeadlineNanos;

    /**
     * Makes a server that ticks from now on.
     *
     * @param addresses what tokens must name
     * @param entropy for the connection layer's secrets
     * @param unixSeconds the wall clock, which only the expiry of tokens consults
     */
    public ServerCore(
            ServerSetup setup,
            Key key,
            long protocolId,
            List<InetSocketAddress> addresses,
            RandomGenerator entropy,
            LongSupplier unixSeconds,
            DatagramSink sink,
            long nowNanos) {
        ServerSettings settings = setup.settings();
        this.game = setup.game();
        NetcodeServer.Settings connections =
                new NetcodeServer.Settings(protocolId, List.of(key), addresses, settings.maxPlayers());
        this.nowNanos = nowNanos;
        this.sessions = new Session[connections.maxClients()];
        this.netcode = new NetcodeServer(connections, entropy, unixSeconds, sink, new Connections());
        this.context = new ServerContext(setup, netcode);
        this.lobby = new Lobby(context, setup);
        this.schedule = new TickSchedule(settings.tickRate(), nowNanos);
    }

    /**
     * Lets the rooms of a busy server put off their work until their next snapshots, which saves CPU. Clients are sent
     * the same, but a farewell may leave a few ticks later, unless {@link #rooms} is called meanwhile. A run in virtual
     * time must not depend on who looks at it, and so goes without.
     */
    public void allowBacklogs() {
        lobby.allowBacklogs();
    }

    public NetcodeServer netcode() {
        return netcode;
    }

    public ServerCounters counters() {
        return context.counters();
    }

    public LoadedGame game() {
        return game;
    }

    /** The players in rooms. */
    public int players() {
        return lobby.rooms().stream().mapToInt(Room::playerCount).sum();
    }

    /** The seats that wait for a dropped player to come back. */
    public int heldSeats() {
        return lobby.heldSeats();
    }

    public List<Room> rooms() {
        return List.copyOf(lobby.rooms());
    }

    /** Refuses newcomers, tells the players how long they have, and dismisses those who remain after that. */
    public void drain(Duration wanted, long startNanos) {
        Duration timeout = wanted.isNegative() ? Duration.ZERO : Collections.min(List.of(wanted, LONGEST_DRAIN));
        draining = true;
        drainDeadlineNanos = startNanos + timeout.toNanos();
        netcode.refuseNewClients();
        lobby.rooms().forEach(room -> room.announceClosing(timeout));
        // At once, or a Join that is under way would be seated in a room that has already been told.
        for (Session session : sessions) {
            if (session != null && !session.seated()) {
                dismissForShutdown(session);
            }
        }
        lobby.holdNoMoreSeats();
    }

    public boolean drained() {
        return draining && netcode.connectedClients() == 0;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long receivedNanos) {
        nowNanos = receivedNanos;
        netcode.receive(from, data, length, receivedNanos);
    }

    @Override
    public long nextTickNanos() {
        return schedule.nextNanos();
    }

    @Override
    public void advance(long cycleNanos) {
        nowNanos = cycleNanos;
        counters().skippedTicks += schedule.skipBacklog(nowNanos);
        if (schedule.takeTick(nowNanos)) {
            counters().ticks++;
            lobby.tick(nowNanos);
            tendSessions();
            netcode.tick(nowNanos);
        }
    }

    @Override
    public void cycleFinished(long lateNanos, long workNanos, long readNanos) {
        context.tickTimes().record(readNanos + workNanos, nowNanos);
    }

    private long tick() {
        return Wire.FIRST_TICK + counters().ticks;
    }

    private void tendSessions() {
        int turns = context.settings().tickRate() / ROUNDS_PER_SECOND;
        for (int connection = (int) (tick() % turns); connection < sessions.length; connection += turns) {
            Session session = sessions[connection];
            if (session == null) {
                continue;
            }
            if (draining && nowNanos - drainDeadlineNanos >= 0) {
                dismissForShutdown(session);
            }
            if (session.expired(nowNanos)) {
                netcode.disconnect(connection, nowNanos);
            }
        }
    }

    private static void dismissForShutdown(Session session) {
        session.dismiss(Message.Farewell.SHUTDOWN, "the server is shutting down");
    }

    private Session session(int connection) {
        return Objects.requireNonNull(sessions[connection]);
    }

    private final class Connections implements NetcodeServer.Listener {
        @Override
        public void connected(int connection, long clientId, UserData wish, long atNanos) {
            counters().newcomers += lobby.holdsSeatFor(clientId) ? 0 : 1;
            sessions[connection] = new Session(context, lobby, connection, clientId, wish, atNanos);
        }

        @Override
        public void payload(int connection, byte[] data, int offset, int length, long atNanos) {
            try {
                reader.open(data, offset, length);
                session(connection).receive(reader.next(), tick(), atNanos);
            } catch (MalformedException e) {
                netcode.counters().drop(DropReason.BAD_MESSAGE);
            }
        }

        @Override
        public void disconnected(int connection, boolean timedOut) {
            if (timedOut) {
                session(connection).drop(nowNanos);
            } else {
                session(connection).leave();
            }
            sessions[connection] = null;
        }

        @Override
        public void superseded(int connection, long atNanos) {
            session(connection).supersede(atNanos);
        }

        @Override
        public int reservedAgainst(long clientId) {
            return lobby.reservedAgainst(clientId);
        }
    }
}
