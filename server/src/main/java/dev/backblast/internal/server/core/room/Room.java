package dev.backblast.internal.server.core.room;

import dev.backblast.game.Entity;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.ServerAids;
import dev.backblast.internal.server.core.input.Uplink;
import dev.backblast.internal.server.core.replication.FrameHistory;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.server.core.replication.Rewinder;
import dev.backblast.internal.server.core.replication.Viewpoint;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Ticks;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One match: a world, and the connections that play in it. A change of mode puts another in its place, under the same
 * name. For the tick thread only.
 *
 * <p>A room works in two parts. {@link #catchUp} plays what waits in its inbox. A tick that sends snapshots never
 * waits there, so anybody may call it at any time to have a look. {@link #settle} acts on the marks that play has left,
 * and only the {@link RoomSchedule} calls that.
 */
public final class Room {
    static final Farewell FAILED =
            new Farewell(Farewell.ROOM_FAILED, "the room was closed by an error in the game's rules");

    static final Farewell TOO_SLOW =
            new Farewell(Farewell.TOO_SLOW, "the client fell " + Wire.MAX_UNACKNOWLEDGED + " events behind");
    static final Farewell SHUTDOWN = new Farewell(Farewell.SHUTDOWN, "the server is shutting down");

    /** How long a room that its rules have closed waits for its last frame to be acknowledged. */
    private static final int LINGER_SECONDS = 2;

    private static final int MAX_SPECTATORS = 256;

    /**
     * What a room is opened as.
     *
     * @param open whether clients whose tokens name no room may be put here
     * @param snapshotPhase differs between rooms, so that snapshots spread over the ticks between them
     * @param first that of the room which this one goes back to through changes of mode, if there were any
     */
    record Charter(
            String name,
            String matchId,
            Mode mode,
            boolean open,
            int snapshotPhase,
            @Nullable Charter first) {
        Charter origin() {
            return first != null ? first : this;
        }

        /** A room that has changed its mode still takes those who ask for the one that it was opened with. */
        boolean isOpenTo(Mode wish) {
            return open && (mode == wish || origin().mode == wish);
        }

        Charter next(String nextMatchId, Mode nextMode) {
            return new Charter(name, nextMatchId, nextMode, open, snapshotPhase, origin());
        }
    }

    final Charter charter;
    final RoomInbox inbox = new RoomInbox();

    // What the schedule has put in the inbox since its last visit, whether or not a look has played it since.
    int packetsSinceVisit;
    int ticksSinceVisit;

    private final ServerContext context;
    private final Audience audience;
    private final FrameHistory history;
    private final RoomWorld world;
    private final Play play = new Play();
    private long closedTick = Long.MAX_VALUE;
    private boolean failed;

    /** Throws whatever the rules throw as they are made. */
    Room(ServerContext context, Charter charter, long tick, RandomGenerator random) {
        Mode mode = charter.mode;
        this.context = context;
        this.charter = charter;
        this.audience = new Audience(context, charter);
        this.history = new FrameHistory(mode.game.layout(), mode.worldCodec, Rewinder.framesNeeded(context.settings));
        try {
            this.world = new RoomWorld(mode.step, context.settings.roomSize(), tick, random, audience);
        } finally {
            audience.handInResults();
        }
        audience.setObserver(context.setup.observers().observe(this, mode.name(), mode.game));
    }

    public String name() {
        return charter.name;
    }

    /** It is the same for a room and for all that changes of mode put in its place. */
    public String firstMatchId() {
        return charter.origin().matchId;
    }

    public RoomWorld world() {
        return world;
    }

    /** The players who are connected. */
    public int playerCount() {
        return (int) audience.connections().stream()
                .filter(connection -> connection.member().player() != null)
                .count();
    }

    public RoomView inspect() {
        List<String> spectators = world.members().stream()
                .filter(RoomMember::isSpectator)
                .map(RoomMember::name)
                .toList();
        return new RoomView(
                name(), charter.mode.name(), world.game(), world.tick(), world.copyEntities(), players(), spectators);
    }

    public List<PlayerView> players() {
        return world.players().stream()
                .map(world::member)
                .map(player -> audience.connectionOf(player)
                        .map(connection -> PlayerView.of(connection, context.netcode.lossFraction(connection.slot)))
                        .orElseGet(() -> PlayerView.absent(player)))
                .toList();
    }

    /** Changes the allowances for one client's connection, if it is here. */
    public void setAids(long clientId, ServerAids aids) {
        audience.connections().stream()
                .filter(connection -> connection.clientId == clientId)
                .forEach(connection -> connection.uplink().setAids(aids));
    }

    boolean needsTicksOnTime() {
        return audience.needsTicksOnTime();
    }

    boolean sendsOn(long tick) {
        ServerSettings settings = context.settings;
        return Ticks.due(tick + charter.snapshotPhase, settings.snapshotRate(), settings.tickRate());
    }

    boolean takesPeople() {
        return !failed && !world.hasEnded() && world.closeReason().isEmpty();
    }

    boolean hasSpaceFor(Connection client) {
        boolean spectator = client.wish.spectator();
        long alike = everybody()
                .filter(member -> !member.isFiller() && member.isSpectator() == spectator)
                .count();
        return alike < (spectator ? MAX_SPECTATORS : context.settings.roomSize());
    }

    /** Plays what waits in the inbox. */
    void catchUp() {
        guard(() -> inbox.drainTo(play));
    }

    /** A game's rules are somebody else's code. When they throw, their room ends and the others play on. */
    void guard(Runnable work) {
        context.enterRoom(name());
        attempt(work);
        context.leaveRoom(audience::handInResults);
    }

    private void attempt(Runnable work) {
        try {
            if (!failed) {
                work.run();
            }
        } catch (Throwable e) {
            failed = true;
            context.roomFailed(name(), e);
        }
    }

    /** Hands in the results, and sends away those whom the rules have kicked. */
    void settle(HeldSeats held) {
        if (!world.hasPeople() || world.isClosed()) {
            guard(world::end);
        }
        audience.handInResults();
        for (RoomMember gone = world.pollDeparted(); gone != null; gone = world.pollDeparted()) {
            // One who has gone and still has a connection or a seat was kicked, or else evicted.
            RoomMember member = gone;
            String reason = gone.kickReason();
            Farewell farewell = reason != null ? new Farewell(Farewell.KICKED, reason) : SHUTDOWN;
            audience.dismissIf(connection -> connection.member() == member, farewell);
            held.end(member, farewell);
        }
    }

    /** The mode under which its people are to go on, if they are. */
    Optional<Mode> nextMode() {
        return world.nextMode()
                .filter(any -> !failed && everybody().anyMatch(RoomMember::stays))
                .map(context.modes::require);
    }

    /** Ends by keeping a seat for each of its people in the room that takes its place. */
    void handOverTo(Room next, HeldSeats held) {
        for (RoomMember member : everybody().toList()) {
            if (member.stays()) {
                Optional<Connection> connection = audience.connectionOf(member);
                connection.ifPresent(audience::sendOut);
                RoomMember afresh = member.afresh(next.world.game());
                next.world.await(afresh);
                held.carry(next, afresh, connection.orElse(null));
            }
        }
        String mode = next.charter.mode.name();
        audience.ended(
                "the room went on to " + (mode.isEmpty() ? "the server's own config" : "the mode '" + mode + "'"));
    }

    /** The rules of the next mode have thrown as they were made. */
    void fail() {
        failed = true;
    }

    /** Sends everybody away if the room has closed or failed, and returns whether it has then ended. */
    boolean windUp(HeldSeats held) {
        if (!failed && !world.hasEnded()) {
            return false;
        }
        Farewell farewell = failed
                ? FAILED
                : new Farewell(Farewell.ROOM_CLOSED, world.closeReason().orElse("everyone has left"));
        audience.dismissIf(this::mayGo, farewell);
        everybody().forEach(member -> held.end(member, farewell));
        if (audience.connections().isEmpty()) {
            audience.ended(farewell.text());
        }
        return audience.connections().isEmpty();
    }

    /** Takes every person out, since the server's time is up. */
    void evictAll() {
        for (RoomMember member : everybody().toList()) {
            if (!member.isFiller() && !world.hasEnded()) {
                world.evict(member);
            }
        }
    }

    /** Ends the room as the server stops, with its members in their places. */
    void stop() {
        catchUp();
        guard(world::end);
        audience.handInResults();
    }

    /** As {@link #stop}, on another thread. If the tick thread is {@code stuck} in this room, its rules are left alone. */
    void rescue(boolean stuck) {
        if (!stuck) {
            attempt(world::end);
        }
        audience.handInResults();
    }

    /** Seats a newcomer, or else returns why not. */
    Optional<Farewell> admit(Connection client, long nowNanos) {
        Optional<RoomMember> lingering = world.leavingPlayer(client.clientId).filter(any -> !client.wish.spectator());
        if (lingering.isPresent()) {
            resume(client, lingering.get(), nowNanos);
            return Optional.empty();
        } else if (!hasSpaceFor(client)) {
            return Optional.of(new Farewell(Farewell.ROOM_FULL, "the room '" + name() + "' is full"));
        }
        RoomMember.Role role = client.wish.spectator() ? RoomMember.Role.SPECTATOR : RoomMember.Role.PLAYER;
        RoomMember member = new RoomMember(world.game(), role, client.clientId, client.name(), client.wish.dataBytes());
        Optional<String> refusal = world.refusal(member);
        if (refusal.isEmpty()) {
            seat(client, member, nowNanos);
        }
        return refusal.map(reason -> new Farewell(Farewell.REFUSED, reason));
    }

    /** Gives a client the seat that was kept for it. */
    void resume(Connection client, RoomMember member, long nowNanos) {
        member.setData(client.wish.dataBytes());
        if (world.awaited().contains(member)) {
            seat(client, member, nowNanos);
            return;
        }
        connect(client, member, true, nowNanos);
        client.uplink().tellCooldowns();
        world.connected(member);
    }

    /** Takes a connection out. Its member is still in the world. */
    void release(Connection connection) {
        audience.remove(connection);
    }

    void announceClosing(long nanosLeft, Predicate<RoomMember> to) {
        audience.tell(new Event.Closing(world.tick(), Math.max(0, nanosLeft) / 1_000_000), to);
    }

    /** The members, and those who are awaited. */
    private Stream<RoomMember> everybody() {
        return Stream.concat(world.members().stream(), world.awaited().stream());
    }

    private void seat(Connection client, RoomMember member, long nowNanos) {
        connect(client, member, false, nowNanos);
        world.add(member);
        world.join(member);
    }

    private void connect(Connection client, RoomMember member, boolean returned, long nowNanos) {
        Mode mode = charter.mode;
        Replicator replicator = new Replicator(mode.worldCodec, new Viewpoint(world, member, history), nowNanos);
        for (Entity player : world.players()) {
            Event present = new Event.Joined(
                    world.tick(), player.id(), world.member(player).name());
            replicator.events().add(mode.eventCodec.code(present));
        }
        Uplink uplink = new Uplink(
                context.settings,
                context.counters,
                world,
                member,
                returned,
                replicator,
                client.backTimeMillis,
                (verdict, shots) -> audience.judged(client, verdict, shots));
        client.seat(this, member, uplink, replicator);
        client.statsDueNanos = nowNanos;
        audience.connections().add(client);
        member.connect(uplink);
    }

    /** Whether a connection has the last frame of a room that is over, or has had its time for that. */
    private boolean mayGo(Connection connection) {
        return failed
                || world.tick() - closedTick >= (long) LINGER_SECONDS * context.settings.tickRate()
                || connection.replicator().acknowledgedTick() >= closedTick;
    }

    private final class Play implements RoomInbox.Reader {
        @Override
        public void packet(Connection from, byte[] data, int offset, int length, long nowNanos) {
            if (!from.member().isConnected()) {
                return; // An earlier tick of this inbox has kicked it.
            }
            try {
                Message message = context.read(data, offset, length);
                if (message instanceof Inputs inputs) {
                    from.uplink().receive(inputs, charter.mode.packetRing, nowNanos);
                } else {
                    from.member().commands().receive((Commands) message, charter.mode.commandCodec);
                }
            } catch (MalformedException e) {
                context.badMessage();
            }
        }

        @Override
        public void tick(long nowNanos) {
            if (!world.hasPeople()) {
                return;
            }
            world.step();
            if (world.isOnlyWaiting()) {
                return;
            }
            closedTick = world.isClosed() ? Math.min(closedTick, world.tick()) : closedTick;
            audience.ticked(world.isClosed());
            if (sendsOn(world.tick())) {
                history.capture(world);
                audience.sendSnapshots(world.tick(), nowNanos);
            }
        }
    }
}
