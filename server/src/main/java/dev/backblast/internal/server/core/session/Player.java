package dev.backblast.internal.server.core.session;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.AdaptiveInputBuffer;
import dev.backblast.internal.server.core.input.ShotJudge;
import dev.backblast.internal.server.core.replication.EventQueue;
import dev.backblast.internal.server.core.replication.FrameHistory;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.sim.InputSource;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import org.jspecify.annotations.Nullable;

/** A client in a room: its inputs on the way in, its entity, and its snapshots on the way out. */
final class Player implements InputSource {
    private static final double RTT_SMOOTHING = 0.1;

    private final ServerContext context;
    private final Room room;
    private final RoomWorld world;
    private final int connection;
    private final String name;
    private final int slot;
    private final Row row;
    private final Stats stats = new Stats();
    private final AdaptiveInputBuffer buffer;
    private final ShotJudge judge;
    private final Replicator replicator;
    private long acknowledgedTick;

    private long newestReadNanos;

    private double rttTicks;
    private int snapshotsUntilStats;

    Player(ServerContext context, Room room, FrameHistory history, int connection, String name) {
        ServerSettings settings = context.settings();
        this.context = context;
        this.room = room;
        this.world = room.world();
        this.connection = connection;
        this.name = name;
        this.acknowledgedTick = world.tick();
        this.slot = world.addPlayer();
        this.row = world.row(slot);
        this.buffer = new AdaptiveInputBuffer(context.game(), settings.fixedBufferTicks(), stats, context.counters());
        this.judge = new ShotJudge(
                context.game(), Ticks.within(settings.fireLeniency(), settings.tickRate()), context.counters());
        this.replicator = new Replicator(context.game(), context.worldCodec(), context.eventCodec(), history, slot);
    }

    Room room() {
        return room;
    }

    int connection() {
        return connection;
    }

    String name() {
        return name;
    }

    int slot() {
        return slot;
    }

    Row row() {
        return row;
    }

    EventQueue events() {
        return replicator.events();
    }

    Room.PlayerView inspect(double lossFraction) {
        double tickMillis = 1000.0 / context.settings().tickRate();
        return new Room.PlayerView(
                row.id(), name, rttTicks * tickMillis, lossFraction, buffer.depthTicks() * tickMillis);
    }

    /** Takes a packet of inputs. A malformed one throws before it has changed anything. */
    void receive(Inputs inputs, long nowNanos) {
        InputRing packet = context.packetRing();
        long newest = Wire.widen(inputs.newestInput, Wire.INPUT_BITS, buffer.newest());
        long first = Math.max(packet.read(newest, inputs.ring), buffer.newest() + 1);
        long ackTick = Wire.widen(inputs.ackTick, Wire.TICK_BITS, world.tick());
        if (ackTick > acknowledgedTick && ackTick <= world.tick()) {
            acknowledgedTick = ackTick;
            replicator.acknowledge((char) ackTick);
            double heldTicks =
                    inputs.ackHeldMillis / 1000.0 * context.settings().tickRate();
            rttTicks += RTT_SMOOTHING * (Math.max(0, world.tick() + 1 - ackTick - heldTicks) - rttTicks);
        }
        long last = judge.receive(packet, first, newest);
        if (first <= last) {
            buffer.receive(packet, first, last, inputs.clockShift, context.scratchInput());
            newestReadNanos = nowNanos;
        }
    }

    @Override
    public boolean nextInput(Tuple input) {
        if (buffer.started()) {
            context.counters().playerTicks++;
            stats.steps++;
            buffer.play(input);
        }
        return buffer.started();
    }

    @Override
    public @Nullable Shot nextShot() {
        for (ShotJudge.Ruling ruling = nextRuling(); ruling != null; ruling = nextRuling()) {
            events().add(ruling.event());
            if (ruling.event().verdict() == Verdict.SPAWNED) {
                // The same for everyone: a client could enlarge by lying whatever depended on its round trip.
                int lagTicks = Ticks.within(
                        context.settings().lagCompensation(), context.settings().tickRate());
                return new Shot(
                        context.game().schema().actions().get(ruling.event().action()), ruling.input(), lagTicks);
            }
        }
        return null;
    }

    void sendSnapshot(long nowNanos) {
        MessageSender sender = context.sender();
        if (--snapshotsUntilStats < 0) {
            snapshotsUntilStats = context.settings().snapshotRate() - 1;

            context.tickTimes().copyTo(stats);
            sender.prepend(connection, stats, nowNanos);
        }
        Snapshot snapshot = sender.snapshot();
        snapshot.playedInput = (int) buffer.played();
        snapshot.bufferedInputs = (int) (buffer.newest() - buffer.played());
        snapshot.heldMillis = buffer.started() ? Wire.millis(nowNanos - newestReadNanos) : 0;
        snapshot.wantedShift = (int) buffer.wantedShift();

        replicator.write(sender.roomForBody(), snapshot);
        sender.send(connection, snapshot, nowNanos);
    }

    private ShotJudge.@Nullable Ruling nextRuling() {
        return judge.next(buffer.played(), world.tick(), row.alive());
    }
}
