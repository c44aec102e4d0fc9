package dev.backblast.internal.server.core;

import dev.backblast.game.Action;
import dev.backblast.game.Values;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;

/** A client in a room: its inputs on the way in, its entity, and its snapshots on the way out. */
final class Player implements ShotJudge.Court {
    private static final double RTT_SMOOTHING = 0.1;

    private final Stage stage;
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
    private long steps;
    private long newestReadNanos;
    private long firstClaim = Long.MAX_VALUE;
    private double rttTicks;
    private int snapshotsUntilStats;
    private boolean tooFarBehind;

    Player(Stage stage, Room room, FrameHistory history, int connection, String name) {
        ServerSettings settings = stage.settings();
        this.stage = stage;
        this.room = room;
        this.world = room.world();
        this.connection = connection;
        this.name = name;
        this.acknowledgedTick = world.tick();
        this.slot = world.join();
        this.row = world.row(slot);
        this.buffer = new AdaptiveInputBuffer(stage.game(), settings.fixedBufferTicks(), stats, stage.counters());
        this.judge = new ShotJudge(
                stage.game(), Ticks.within(settings.fireLeniency(), settings.tickRate()), stage.counters());
        this.replicator = new Replicator(stage.game(), stage.worldCodec(), history, slot);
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
        double tickMillis = 1000.0 / stage.settings().tickRate();
        return new Room.PlayerView(
                row.id(), name, rttTicks * tickMillis, lossFraction, buffer.depthTicks() * tickMillis);
    }

    /** Takes a packet of inputs. A malformed one throws before it has changed anything. */
    void receive(Inputs inputs, long nowNanos) {
        InputRing packet = stage.packetRing();
        long newest = Wire.widen(inputs.newestInput, Wire.INPUT_BITS, buffer.newest());
        long first = Math.max(packet.read(newest, inputs.ring), buffer.newest() + 1);
        long ackTick = Wire.widen(inputs.ackTick, Wire.TICK_BITS, world.tick());
        if (ackTick > acknowledgedTick && ackTick <= world.tick()) {
            acknowledgedTick = ackTick;
            double heldTicks = inputs.ackHeldMillis / 1000.0 * stage.settings().tickRate();
            rttTicks += RTT_SMOOTHING * (Math.max(0, world.tick() + 1 - ackTick - heldTicks) - rttTicks);
        }
        long last = judge.receive(packet, first, newest);
        if (first <= last) {
            buffer.receive(packet, first, last, inputs.clockShift, stage.scratchInput());
            newestReadNanos = nowNanos;
            firstClaim = judge.firstClaim();
        }
    }

    /** Whether the client has left more events unacknowledged than can be kept. */
    boolean tooFarBehind() {
        return tooFarBehind;
    }

    /** Reads, and so fetches, the memory that a step will need. The sum means nothing. */
    int prefetchStep() {
        int[] values = row.values();
        return buffer.prefetch()
                + values[0]
                + values[values.length - 1]
                + row.input().size();
    }

    int prefetchSnapshot() {
        return replicator.prefetch();
    }

    /** One tick is one step, whatever the client has sent. */
    void step() {
        if (buffer.started()) {

            stage.counters().playerTicks++;
            buffer.play(row.input());
            row.move(stage.game().game());
            steps++;
        }
    }

    void judgeShots() {
        if (firstClaim <= buffer.played()) {
            judge.judge(buffer.played(), world.tick(), this);
            firstClaim = judge.firstClaim();
        }
    }

    void sendSnapshot(long nowNanos) {
        Outbox outbox = stage.outbox();
        if (--snapshotsUntilStats < 0) {
            snapshotsUntilStats = stage.settings().snapshotRate() - 1;
            buffer.countTicks();
            stats.steps = steps;
            stage.tickTimes().copyTo(stats);
            outbox.prepend(connection, stats, nowNanos);
        }
        Snapshot snapshot = outbox.snapshot();
        snapshot.playedInput = (int) buffer.played();
        snapshot.bufferedInputs = (int) (buffer.newest() - buffer.played());
        snapshot.heldMillis = buffer.started() ? Wire.millis(nowNanos - newestReadNanos) : 0;
        snapshot.wantedShift = (int) buffer.wantedShift();
        replicator.acknowledge((char) acknowledgedTick);
        replicator.write(outbox.roomForBody(), snapshot);
        outbox.send(connection, snapshot, nowNanos);
        tooFarBehind = events().overflowed();
    }

    @Override
    public boolean alive() {
        return row.alive();
    }

    @Override
    public void act(Action action, Values input) {
        // The same for everyone: whatever depended on a client's round trip, that client could enlarge by lying.
        world.act(
                row,
                action,
                input,
                Ticks.within(
                        stage.settings().lagCompensation(), stage.settings().tickRate()));
    }

    @Override
    public void announce(int action, Verdict verdict, int counter) {
        BitBuffer event = stage.newEvent();
        stage.eventCodec().writeShot(action, verdict, counter, event);
        events().add(event);
    }
}
