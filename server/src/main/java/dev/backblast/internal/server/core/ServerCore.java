package dev.backblast.internal.server.core;

import dev.backblast.game.World;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.DutyCycle;
import dev.backblast.internal.server.core.room.Lobby;
import dev.backblast.internal.server.core.room.Reception;
import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.ServerContext;
import dev.backblast.internal.sim.LoadedGame;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * A whole server, without socket, clock or thread: datagrams and the time go in, and datagrams come out of the sink.
 * Netty drives it in real time and the test kit in virtual time, as {@link DutyCycle} describes. One thread owns it.
 */
public final class ServerCore implements DutyCycle {
    /** As good as forever, and still within the range of a count of nanoseconds. */
    private static final Duration LONGEST_DRAIN = Duration.ofDays(100 * 365);

    private final ServerSettings settings;
    private final LoadedGame game;
    private final Reception reception;
    private final ServerContext context;
    private final NetcodeServer netcode;
    private final Lobby lobby;
    private final TickSchedule schedule;
    private long cycleNanos;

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
        this.settings = setup.settings();
        NetcodeServer.Settings connections =
                new NetcodeServer.Settings(protocolId, List.of(key), addresses, settings.maxPlayers());
        this.game = setup.game();
        this.reception = new Reception(
                setup, entropy, listener -> new NetcodeServer(connections, entropy, unixSeconds, sink, listener));
        this.context = reception.context;
        this.netcode = context.netcode;
        this.lobby = reception.lobby;
        this.schedule = new TickSchedule(settings.tickRate(), nowNanos);
    }

    public NetcodeServer netcode() {
        return netcode;
    }

    public ServerCounters counters() {
        return context.counters;
    }

    public ServerSettings settings() {
        return settings;
    }

    public LoadedGame game() {
        return game;
    }

    /** The players in rooms. */
    public int players() {
        return rooms().stream().mapToInt(Room::playerCount).sum();
    }

    /** The seats that wait for a dropped player to come back. */
    public int heldSeats() {
        return lobby.heldSeats();
    }

    /** The rooms as of the last tick. Looking at them changes nothing that a client or a backend could tell. */
    public List<Room> rooms() {
        return lobby.look();
    }

    /** Lets a test change one of the {@link #rooms} as its rules would, and acts on what comes of it. */
    public void edit(Room room, Consumer<World> change) {
        room.world().edit(change);
        lobby.settle(room);
    }

    /** Refuses newcomers, tells the players how long they have, and dismisses those who remain after that. */
    public void drain(Duration wanted, long startNanos) {
        Duration timeout = wanted.isNegative() ? Duration.ZERO : Collections.min(List.of(wanted, LONGEST_DRAIN));
        lobby.drain(startNanos + timeout.toNanos(), startNanos);
    }

    public boolean drained() {
        return lobby.isDraining() && netcode.connectedClients() == 0 && lobby.isEmpty();
    }

    /** The room in whose rules the server's thread is now, if any. Any thread may ask. */
    public Optional<String> busyRoom() {
        return context.busyRoom();
    }

    /** Ends every room, and tells no client. */
    @Override
    public void stop() {
        lobby.stop();
    }

    /** Rises while the rooms are being ended. Any thread may ask. */
    public int roomsStopped() {
        return lobby.roomsStopped();
    }

    /** Does the work of {@link #stop} on another thread, if the server's own is stuck in a room. */
    public void rescue() {
        lobby.rescue();
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        netcode.receive(from, data, length, nowNanos);
    }

    @Override
    public long nextTickNanos() {
        return schedule.nextNanos();
    }

    @Override
    public void advance(long nowNanos) {
        counters().skippedTicks += schedule.skipBacklog(nowNanos);
        if (schedule.takeTick(nowNanos)) {
            counters().ticks++;
            lobby.tick(nowNanos);
            reception.tend(nowNanos);
            netcode.tick(nowNanos);
        }
        cycleNanos = nowNanos;
    }

    @Override
    public void cycleFinished(long lateNanos, long workNanos, long readNanos) {
        context.tickTimes.record(readNanos + workNanos, cycleNanos);
    }
}
