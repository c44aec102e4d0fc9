package dev.backblast.internal.server.core.input;

import dev.backblast.game.Action;
import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.server.core.replication.Rewinder;
import dev.backblast.internal.server.core.world.InputSource;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** What one connection sends to its room: inputs and shots, from their packets until the tick that plays them. */
public final class Uplink implements InputSource {
    private static final double PATIENCE_MILLIS = 500;

    private final ServerSettings settings;
    private final ServerCounters counters;
    private final RoomWorld world;
    private final RoomMember member;
    private final Replicator replicator;
    private final ObjIntConsumer<Event.Judged> verdicts;
    private final AdaptiveInputBuffer buffer;
    private final ShotJudge judge;
    private final Rewinder rewinder;

    private final Stats stats = new Stats();

    /** Whether it has taken over a player who was already in the world. */
    private final boolean returned;

    // The room's tick and the row's moves when the first input arrived.
    private long startTick;
    private long startMoves;

    // The room's ticks when the last packet of inputs came, and when one last acknowledged a newer snapshot.
    private long heardTick;
    private long answeredTick;

    private long newestReadNanos;
    private boolean compensatesLag = true;
    private boolean rewinds = true;

    /** The verdict on the shot that is being carried out. It waits for whether the rules' rewinding was cut short. */
    private Event.@Nullable Judged verdict;

    /** {@code replicator} hears the client's acknowledgements, and {@code verdicts} what became of each shot. */
    public Uplink(
            ServerSettings settings,
            ServerCounters counters,
            RoomWorld world,
            RoomMember member,
            boolean returned,
            Replicator replicator,
            int backTimeMillis,
            ObjIntConsumer<Event.Judged> verdicts) {
        this.settings = settings;
        // The server's figures for its buffers are those of players, so a spectator's go uncounted.
        this.counters = member.isSpectator() ? new ServerCounters() : counters;
        this.world = world;
        this.member = member;
        this.returned = returned;
        this.replicator = replicator;
        this.verdicts = verdicts;
        this.buffer = new AdaptiveInputBuffer(world.game(), settings.fixedBufferTicks(), stats, this.counters);
        this.judge = new ShotJudge(world, member, settings.fireLeniency(), counters, verdicts);
        this.rewinder = new Rewinder(settings, replicator, backTimeMillis);
        this.heardTick = world.tick();
        this.answeredTick = world.tick();
    }

    /**
     * Takes a packet of inputs. A malformed one throws before it has changed anything.
     *
     * @param packet scratch space for its ring
     */
    public void receive(Inputs inputs, InputRing packet, long nowNanos) {
        Receipt receipt = Receipt.read(inputs.body);
        long newest = Wire.widen(inputs.newestInput, Wire.INPUT_BITS, buffer.newest());
        long oldest = packet.read(newest, inputs.body);
        long ackTick = Wire.widen(inputs.ackTick, Wire.TICK_BITS, world.tick());
        Map<Long, SceneClaim> scenes = SceneClaim.readAll(packet, oldest, newest, ackTick, inputs.body);

        heardTick = world.tick();
        if (replicator.acknowledge(ackTick, receipt, inputs.ackHeldMillis, nowNanos)) {
            answeredTick = heardTick;
        }
        long first = Math.max(oldest, buffer.newest() + 1);
        long last = judge.receive(packet, first, newest, scenes);
        if (first <= last) {
            if (!buffer.started()) {
                startTick = world.tick();
                startMoves = moves();
            }
            buffer.receive(packet, first, last, inputs.clockShift);
            newestReadNanos = nowNanos;
        }
    }

    /** Tells a player who has come back of the cooldowns that are still running. */
    public void tellCooldowns() {
        judge.tellCooldowns(world.tick());
    }

    /** A spectator's inputs move nothing, but keep its clock in step. */
    @Override
    public boolean nextInput(Tuple input) {
        if (!member.isSpectator()) {
            rewinder.beginTick(member.row());
        }
        if (!buffer.started()) {
            return returned && NEUTRAL.nextInput(input);
        }
        counters.playerTicks++;
        buffer.play(input);
        return true;
    }

    @Override
    public Step.@Nullable Shot nextShot() {
        ShotJudge.Ruling ruling = judge.next(buffer.played(), world.tick());
        if (ruling == null) {
            return null;
        }
        verdict = ruling.verdict();
        ShotJudge.Claim claim = ruling.claim();
        Action action = world.game().schema().actions().get(claim.action());
        // The same for everyone: a client could enlarge by lying whatever depended on its round trip.
        int lagTicks = compensatesLag ? Ticks.within(settings.lagCompensation(), settings.tickRate()) : 0;
        return new Step.Shot(
                action,
                claim.counter(),
                claim.input(),
                lagTicks,
                rewinds ? () -> rewind(claim, ruling.verdict()) : null);
    }

    @Override
    public void carriedOut() {
        counters.clampedShots += Objects.requireNonNull(verdict).clamped() ? 1 : 0;
        verdicts.accept(verdict, 1);
    }

    @Override
    public Duration roundTrip() {
        return Duration.ofNanos((long) (replicator.roundTripSeconds() * Ticks.NANOS_PER_SECOND));
    }

    /** Fills in what a snapshot tells the client of its own inputs. */
    public void report(Snapshot snapshot, long nowNanos) {
        snapshot.playedInput = (int) buffer.played();
        snapshot.bufferedInputs = (int) (buffer.newest() - buffer.played());
        snapshot.heldMillis = buffer.started() ? Wire.millis(nowNanos - newestReadNanos) : 0;
        snapshot.wantedShift = (int) buffer.wantedShift();
    }

    /** The ticks and steps are counted by the room and the row, so that neither is taken on the buffer's word. */
    public Stats stats() {
        stats.ticks = buffer.started() ? world.tick() - startTick : 0;
        stats.steps = buffer.started() ? moves() - startMoves : 0;
        return stats;
    }

    /** Whether the last tick was played without its input. */
    public boolean starved() {
        return buffer.starved();
    }

    public double depthMillis() {
        return millis(buffer.depthTicks());
    }

    /** Shows a dead link long before it times out. Round trip and loss cannot, since only packets that arrive move them. */
    public Presence presence() {
        if (silentMillis() > PATIENCE_MILLIS) {
            return Presence.SILENT;
        }
        // As of its last packet, since a silent client acknowledges nothing either.
        return millis(heardTick - answeredTick) > PATIENCE_MILLIS + 2e3 / settings.snapshotRate()
                ? Presence.NOT_RECEIVING
                : Presence.CONNECTED;
    }

    public double silentMillis() {
        return millis(world.tick() - heardTick);
    }

    public void setAids(ServerAids aids) {
        buffer.setFixedDepth(aids.adaptiveBuffer() ? settings.fixedBufferTicks() : OptionalInt.of(0));
        judge.setLenient(aids.leniency());
        compensatesLag = aids.lagCompensation();
        rewinds = aids.rewind();
    }

    private Surroundings rewind(ShotJudge.Claim claim, Event.Judged asJudged) {
        return rewinder.rewind(
                claim.scene(),
                claim.inputNumber(),
                buffer.played() - claim.inputNumber(),
                buffer.reachedDepthTicks(),
                () -> verdict = asJudged.asClamped());
    }

    private double millis(long ticks) {
        return 1e3 * ticks / settings.tickRate();
    }

    private long moves() {
        return member.isSpectator() ? 0 : member.row().moves();
    }
}
