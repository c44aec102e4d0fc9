package dev.backblast.internal.server.core.session;

import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.EventSender;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.AdaptiveInputBuffer;
import dev.backblast.internal.server.core.input.ShotJudge;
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
    private final ServerContext context;
    private final Room room;
    private final RoomWorld world;
    private final Applicant client;
    private final int slot;
    private final Row row;
    private final Stats stats = new Stats();
    private final AdaptiveInputBuffer buffer;
    private final ShotJudge judge;
    private final Replicator replicator;

    // The room's tick and the row's moves when the first input arrived.
    private long startTick;
    private long startMoves;

    private long newestReadNanos;
    private long statsDueNanos;

    Player(ServerContext context, Room room, FrameHistory history, Applicant client, long nowNanos) {
        ServerSettings settings = context.settings();
        this.context = context;
        this.room = room;
        this.world = room.world();
        this.client = client;
        this.slot = world.addPlayer();
        this.row = world.row(slot);
        this.buffer = new AdaptiveInputBuffer(context.game(), settings.fixedBufferTicks(), stats, context.counters());
        this.judge = new ShotJudge(
                context.game(), Ticks.within(settings.fireLeniency(), settings.tickRate()), context.counters());
        this.replicator = new Replicator(
                context.game(),
                context.worldCodec(),
                context.eventCodec(client.wireVersion()),
                history,
                slot,
                nowNanos);
        this.statsDueNanos = nowNanos;
    }

    Room room() {
        return room;
    }

    int connection() {
        return client.connection();
    }

    String name() {
        return client.name();
    }

    int slot() {
        return slot;
    }

    Row row() {
        return row;
    }

    EventSender events() {
        return replicator.events();
    }

    Room.PlayerView inspect(double lossFraction) {
        return new Room.PlayerView(
                row.id(),
                name(),
                1e3 * replicator.roundTripSeconds(),
                lossFraction,
                1e3 * buffer.depthTicks() / context.settings().tickRate());
    }

    /** Takes a packet of inputs. A malformed one throws before it has changed anything. */
    void receive(Inputs inputs, long nowNanos) {
        Receipt receipt = events().readReceipt(inputs.body);
        InputRing packet = context.packetRing();
        long newest = Wire.widen(inputs.newestInput, Wire.INPUT_BITS, buffer.newest());
        long first = Math.max(packet.read(newest, inputs.body), buffer.newest() + 1);

        replicator.acknowledge(
                Wire.widen(inputs.ackTick, Wire.TICK_BITS, world.tick()), receipt, inputs.ackHeldMillis, nowNanos);
        long last = judge.receive(packet, first, newest);
        if (first <= last) {
            if (!buffer.started()) {
                startTick = world.tick();
                startMoves = row.moves();
            }
            buffer.receive(packet, first, last, inputs.clockShift, context.scratchInput());
            newestReadNanos = nowNanos;
        }
    }

    @Override
    public boolean nextInput(Tuple input) {
        if (buffer.started()) {
            context.counters().playerTicks++;
            buffer.play(input);
        }
        return buffer.started();
    }

    @Override
    public @Nullable Shot nextShot() {
        for (ShotJudge.Ruling ruling = nextRuling(); ruling != null; ruling = nextRuling()) {
            events().add(ruling.event());
            if (ruling.event().verdict() == Verdict.SPAWNED) {
                int action = ruling.event().action();
                room.broadcast(new Event.Acted(world.tick(), row.id(), action), other -> other != this);
                // The same for everyone: a client could enlarge by lying whatever depended on its round trip.
                int lagTicks = Ticks.within(
                        context.settings().lagCompensation(), context.settings().tickRate());
                return new Shot(context.game().schema().actions().get(action), ruling.input(), lagTicks);
            }
        }
        return null;
    }

    /** Sends the room's newest frame, unless the client's link has no room for it. */
    void sendSnapshot(long nowNanos) {
        if (context.settings().snapshotPacing() && !replicator.hasRoom(nowNanos)) {
            return;
        }
        MessageSender sender = context.sender();
        if (nowNanos - statsDueNanos >= 0) {
            statsDueNanos = nowNanos + Ticks.NANOS_PER_SECOND;
            // Counted by the room and the row, so that neither is taken on the buffer's word.
            stats.ticks = buffer.started() ? world.tick() - startTick : 0;
            stats.steps = buffer.started() ? row.moves() - startMoves : 0;
            context.tickTimes().copyTo(stats);
            sender.prepend(connection(), stats, nowNanos);
        }
        Snapshot snapshot = sender.snapshot();
        snapshot.playedInput = (int) buffer.played();
        snapshot.bufferedInputs = (int) (buffer.newest() - buffer.played());
        snapshot.heldMillis = buffer.started() ? Wire.millis(nowNanos - newestReadNanos) : 0;
        snapshot.wantedShift = (int) buffer.wantedShift();
        replicator.write(sender.roomForBody(), snapshot, nowNanos);
        sender.send(connection(), snapshot, nowNanos);
    }

    private ShotJudge.@Nullable Ruling nextRuling() {
        return judge.next(buffer.played(), world.tick(), row.alive());
    }
}
