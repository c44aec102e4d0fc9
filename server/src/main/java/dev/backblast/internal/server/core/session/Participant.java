package dev.backblast.internal.server.core.session;

import dev.backblast.game.Action;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.EventSender;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.AdaptiveInputBuffer;
import dev.backblast.internal.server.core.input.CommandQueue;
import dev.backblast.internal.server.core.input.ShotJudge;
import dev.backblast.internal.server.core.replication.FrameHistory;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.server.core.replication.Rewinder;
import dev.backblast.internal.server.core.replication.Viewpoint;
import dev.backblast.internal.sim.InputSource;
import dev.backblast.internal.sim.RoomMember;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A connected player or spectator: its inputs and commands on the way in, and its snapshots on the way out. */
final class Participant implements InputSource {
    private final ServerContext context;
    private final Membership membership;
    private final RoomMember member;
    private final RoomWorld world;
    private final Applicant client;
    private final Mode mode;
    private final Stats stats = new Stats();
    private final AdaptiveInputBuffer buffer;
    private final ShotJudge judge;
    private final CommandQueue commands;
    private final Replicator replicator;
    private final LinkPulse pulse;
    private final Predicate<Action> allowed;

    /** Whether it has taken over a player who was already in the world. */
    private final boolean returned;

    // The room's tick and the row's moves when the first input arrived.
    private long startTick;
    private long startMoves;

    private long newestReadNanos;
    private long statsDueNanos;
    private boolean compensatesLag = true;

    Participant(ServerContext context, Membership membership, FrameHistory history, Applicant client, long nowNanos) {
        ServerSettings settings = context.settings();
        this.context = context;
        this.membership = membership;
        this.member = membership.member;
        this.world = membership.room.world();
        this.client = client;
        this.mode = membership.room.mode();
        this.returned = membership.judge != null;
        // The server's figures for its buffers are those of players, so a spectator's go uncounted.
        ServerCounters counted = member.isSpectator() ? new ServerCounters() : context.counters();
        this.buffer = new AdaptiveInputBuffer(mode.game, settings.fixedBufferTicks(), stats, counted);
        this.judge = new ShotJudge(mode.game, settings.fireLeniency(), context.counters(), membership.judge);
        this.commands = new CommandQueue(mode.commandCodec, membership.commandRates);
        this.replicator = new Replicator(
                mode.game, mode.worldCodec, mode.eventCodec, new Viewpoint(world, member, history), nowNanos);
        this.pulse = new LinkPulse(settings, world.tick());
        this.allowed = action -> !member.isSpectator() && member.row().allows(world.game(), action);
        this.statsDueNanos = nowNanos;
        membership.judge = judge;
    }

    Membership membership() {
        return membership;
    }

    EventSender events() {
        return replicator.events();
    }

    Duration roundTrip() {
        return Duration.ofNanos((long) (replicator.roundTripSeconds() * Ticks.NANOS_PER_SECOND));
    }

    /** Whether the client has acknowledged a snapshot of this tick or a later one, and every event. */
    boolean knowsAllUpTo(long tick) {
        return replicator.acknowledgedTick() >= tick && events().isEmpty();
    }

    void setAids(ServerAids aids) {
        buffer.setFixedDepth(aids.adaptiveBuffer() ? context.settings().fixedBufferTicks() : OptionalInt.of(0));
        judge.setLenient(aids.leniency());
        compensatesLag = aids.lagCompensation();
    }

    boolean starved() {
        return buffer.starved();
    }

    void dismiss(Message.Farewell farewell) {
        client.dismissal().accept(farewell);
    }

    Room.PlayerView inspect() {
        return new Room.PlayerView(
                member.row().id(),
                member.name(),
                pulse.presence(world.tick()),
                pulse.silentMillis(world.tick()),
                1e3 * replicator.roundTripSeconds(),
                context.lossOfConnection().applyAsDouble(client.connection()),
                1e3 * buffer.depthTicks() / context.settings().tickRate());
    }

    /** Takes a packet of inputs. A malformed one throws before it has changed anything. */
    void receive(Inputs inputs, long nowNanos) {
        Receipt receipt = events().readReceipt(inputs.body);
        InputRing packet = mode.packetRing;
        long newest = Wire.widen(inputs.newestInput, Wire.INPUT_BITS, buffer.newest());
        long oldest = packet.read(newest, inputs.body);
        long ackTick = Wire.widen(inputs.ackTick, Wire.TICK_BITS, world.tick());
        Map<Long, SceneClaim> scenes = SceneClaim.readAll(packet, oldest, newest, ackTick, inputs.body);
        replicator.acknowledge(ackTick, receipt, inputs.ackHeldMillis, nowNanos);
        pulse.heard(world.tick(), replicator.acknowledgedTick());
        long first = Math.max(oldest, buffer.newest() + 1);
        long last = judge.receive(packet, first, newest, scenes);
        if (first <= last) {
            if (!buffer.started()) {
                startTick = world.tick();
                startMoves = moves();
            }
            buffer.receive(packet, first, last, inputs.clockShift, mode.scratchInput);
            newestReadNanos = nowNanos;
        }
    }

    void receive(Commands message) {
        commands.receive(message);
    }

    /** Hands the rules the commands that are due. A spectator's inputs move nothing, but keep its clock in step. */
    void beginTick() {
        for (Tuple command = commands.poll(world.tick()); command != null; command = commands.poll(world.tick())) {
            world.command(member, command);
        }
        if (member.isSpectator() && buffer.started()) {
            buffer.play(mode.scratchInput);
        }
    }

    @Override
    public boolean nextInput(Tuple input) {
        if (!buffer.started()) {
            return returned && NEUTRAL.nextInput(input);
        }
        context.counters().playerTicks++;
        buffer.play(input);
        return true;
    }

    @Override
    public @Nullable Shot nextShot() {
        for (ShotJudge.Ruling ruling = nextRuling(); ruling != null; ruling = nextRuling()) {
            events().add(ruling.event());
            membership.room.judged(member, ruling.event());
            if (ruling.event().verdict() == Verdict.SPAWNED) {
                return shot(ruling);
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
        replicator.look(); // This asks the rules, so it comes before anything is put in the shared datagram.
        if (nowNanos - statsDueNanos >= 0) {
            statsDueNanos = nowNanos + Ticks.NANOS_PER_SECOND;
            // Counted by the room and the row, so that neither is taken on the buffer's word.
            stats.ticks = buffer.started() ? world.tick() - startTick : 0;
            stats.steps = buffer.started() ? moves() - startMoves : 0;
            context.tickTimes().copyTo(stats);
            sender.prepend(client.connection(), stats, nowNanos);
        }
        Snapshot snapshot = sender.snapshot();
        snapshot.playedInput = (int) buffer.played();
        snapshot.bufferedInputs = (int) (buffer.newest() - buffer.played());
        snapshot.heldMillis = buffer.started() ? Wire.millis(nowNanos - newestReadNanos) : 0;
        snapshot.wantedShift = (int) buffer.wantedShift();
        snapshot.body.clear();
        commands.writeProgress(snapshot.body);
        replicator.write(sender.roomForBody(), snapshot, nowNanos);
        sender.send(client.connection(), snapshot, nowNanos);
    }

    private Shot shot(ShotJudge.Ruling ruling) {
        Action action = mode.game.schema().actions().get(ruling.event().action());
        if (!compensatesLag) {
            return new Shot(action, ruling.input(), 0, null);
        }
        ServerSettings settings = context.settings();
        // The same for everyone: a client could enlarge by lying whatever depended on its round trip.
        int lagTicks = Ticks.within(settings.lagCompensation(), settings.tickRate());
        double underwayTicks = replicator.roundTripSeconds() * settings.tickRate()
                + buffer.depthTicks()
                + (double) (buffer.played() - ruling.inputNumber());
        return new Shot(
                action,
                ruling.input(),
                lagTicks,
                () -> new Rewinder(settings, mode.game.layout(), replicator.viewpoint())
                        .rewind(ruling.scene(), underwayTicks));
    }

    private long moves() {
        return member.isSpectator() ? 0 : member.row().moves();
    }

    private ShotJudge.@Nullable Ruling nextRuling() {
        return judge.next(buffer.played(), world.tick(), allowed);
    }
}
