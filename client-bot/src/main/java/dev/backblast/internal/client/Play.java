package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client in a room. It takes snapshots in, and on each tick makes one input, predicts it and sends the ring. */
public final class Play {
    private final LoadedGame game;
    private final int ownSlot;
    private final String room;
    private final int inputRate;
    private final ClientCore.@Nullable Pilot pilot;
    private final ClientObserver observer;
    private final InputClock inputClock;
    private final RenderClock renderClock;
    private final InputRing ring;
    private final InputSender sender;
    private final PlayerControls controls;
    private final List<ShotLedger> ledgers;
    private final SnapshotHistory snapshots;
    private final EventReader events;
    private final DualContextPredictor predictor;
    private final DrawnScene scene;
    private final GlitchMeter glitches;
    private final Telemetry telemetry;

    /** The own player as drawn on the tick before the last, for frames that fall between ticks. */
    private final Row drawnBefore;

    private long newestTick;
    private long playedInput;
    private boolean started;
    private boolean reconciled;
    private long lastTickNanos;
    private double lastFrameTicks;

    Play(
            Commons.Agreement agreement,
            Message.Welcome welcome,
            ClientSettings settings,
            ClientCore.@Nullable Pilot pilot,
            ClientListener listener,
            ClientObserver observer,
            long nowNanos) {
        this.game = agreement.game();
        this.ownSlot = welcome.slot();
        this.room = welcome.room();
        this.newestTick = welcome.tick();
        int slowestRate = (game.tickRate() - 1) / agreement.blankRing().window() + 1; // At which the rings still meet.
        this.inputRate = Math.max(slowestRate, Math.min(settings.inputRate(), game.tickRate()));
        this.pilot = pilot;
        this.observer = observer;
        int snapshotRate = agreement.terms().snapshotRate();
        inputClock = new InputClock(settings.cheating() ? 2 * game.tickRate() : game.tickRate());
        renderClock = new RenderClock(game.tickRate(), snapshotRate, settings.backTime(), nowNanos);
        ring = agreement.blankRing().another();
        sender = new InputSender(ring, observer);
        predictor = new DualContextPredictor(game, ring, observer);
        controls = new PlayerControls(
                game, settings.cheating(), inputClock, () -> predictor.trusted().alive());
        ledgers = game.schema().actions().stream()
                .map(action -> new ShotLedger(action, listener, observer))
                .toList();
        int behind = Ticks.covering(settings.backTime().plusMillis(500), snapshotRate);
        snapshots =
                new SnapshotHistory(game.layout(), agreement.worldCodec(), ownSlot, Math.max(Wire.BASELINES, behind));
        events = new EventReader(game.schema(), ledgers, listener);
        scene = new DrawnScene(game, snapshots, ownSlot, events.names());
        glitches = new GlitchMeter(game, ownSlot);
        telemetry = new Telemetry(game, observer);
        drawnBefore = new Row(game.layout());
    }

    public LoadedGame game() {
        return game;
    }

    public String room() {
        return room;
    }

    public Controls controls() {
        return controls;
    }

    public Scene scene() {
        return scene;
    }

    /** Starts no more actions, so that those under way can settle. */
    public void holdFire() {
        controls.lock();
    }

    /** Whether every animation has had its verdict. */
    public boolean settled() {
        return ledgers.stream().allMatch(ShotLedger::settled);
    }

    /** Whether the first snapshot is here, from which prediction starts. */
    boolean started() {
        return started;
    }

    long nextTickNanos() {
        return inputClock.nextNanos();
    }

    /** When the next tick that sends a packet is due. */
    long nextPacketNanos() {
        long number = inputClock.next();
        while (!Ticks.due(number, inputRate, game.tickRate())) {
            number++;
        }
        return inputClock.nanosOf(number);
    }

    void receive(Stats stats) {
        telemetry.report(stats);
    }

    /** Takes a snapshot. A malformed one throws before it has changed anything, and an overtaken one is of no use. */
    void receive(Snapshot snapshot, long nowNanos) {

        long tick = Wire.widen(snapshot.tick, Wire.TICK_BITS, newestTick);
        if (started && tick <= newestTick) {
            return;
        }
        // The render clock may jump back to a little before the newest snapshot, so that much is always kept.
        snapshots.trim(Math.min(scene.tick(), newestTick - renderClock.backTicks()));
        events.skip(snapshot.body);
        snapshots.add(tick, snapshot.baselineAge, snapshot.body);
        newestTick = tick;
        playedInput = Wire.widen(snapshot.playedInput, Wire.INPUT_BITS, inputClock.next());
        reconciled = false;
        renderClock.arrived(tick, nowNanos);
        inputClock.steer(snapshot.wantedShift);
        sender.snapshotArrived(tick, playedInput + snapshot.bufferedInputs, snapshot.heldMillis, nowNanos);
        if (!started) {
            started = true;
            inputClock.start(nowNanos);
            restartPrediction();
            telemetry.joined();
        }
        telemetry.confirmed(serverRows(), serverRow());
        snapshot.body.rewind();
        events.deliver(snapshot.body, tick);
    }

    /** Runs the ticks that are due. Returns whether a packet is due too, in which case it is filled in. */
    boolean advance(long nowNanos, Inputs packet) {
        long backlog = inputClock.backlog(nowNanos);
        if (backlog == 0 && pilot == null) {
            controls.keepTaps();
        } else if (backlog > ring.window()) {
            resync(nowNanos);
        }
        boolean send = false;
        while (nowNanos - inputClock.nextNanos() >= 0) {
            send |= Ticks.due(inputClock.next(), inputRate, game.tickRate());
            tick(inputClock.nextNanos());
        }
        if (send) {
            sender.write(inputClock.next() - 1, inputClock.shift(), nowNanos, packet);
        }
        return send;
    }

    /** Draws a game's frame. The own player is shown on its way from the tick before the last to the last. */
    void drawBetweenTicks(long nowNanos) {

        beginFrame(nowNanos);
        int[] latest = predictor.drawn().values();
        double remaining = (double) (inputClock.nextNanos() - nowNanos) / (inputClock.nextNanos() - lastTickNanos);
        boolean sameLife = latest[Layout.LIFE] == drawnBefore.values()[Layout.LIFE];
        scene.self().place(latest, drawnBefore.values(), 0, sameLife ? remaining : 0);
    }

    void end() {
        ledgers.forEach(ShotLedger::abandon);
    }

    private void tick(long tickNanos) {
        reconciled = reconciled || predictor.reconcile(playedInput, serverRows(), serverRow());
        double elapsedTicks = 0;
        if (pilot == null) {
            drawnBefore.load(predictor.drawn().values(), 0);
        } else {
            elapsedTicks = beginFrame(tickNanos);
            drawSelf();
            pilot.steer(game.game(), scene, controls);
        }
        controls.commit(ring);
        for (int mask = ring.actionMask(inputClock.next()); mask != 0; mask &= mask - 1) {
            ledgers.get(Integer.numberOfTrailingZeros(mask)).animated(tickNanos);
        }
        predictor.step();
        inputClock.tick();
        lastTickNanos = tickNanos;
        if (pilot != null) {
            drawSelf();
            glitches.measure(scene, elapsedTicks, observer);
            telemetry.predicted(predictor);
        }
    }

    private void drawSelf() {
        int[] row = predictor.drawn().values();
        scene.self().place(row, row, 0, 0);
    }

    private double beginFrame(long nowNanos) {
        double now = renderClock.ticks(nowNanos);
        double elapsedTicks = now - lastFrameTicks;
        lastFrameTicks = now;
        scene.beginFrame(renderClock.tickAt(nowNanos), now);
        return elapsedTicks;
    }

    /**
     * After a suspension too long to make up for: skips the numbers that the server has consumed meanwhile, and takes
     * up from its state with the neutral input that it has been playing.
     */
    private void resync(long nowNanos) {
        long lastMade = inputClock.next() - 1;
        long due = lastMade + inputClock.backlog(nowNanos);
        long resumeAfter = Math.min(due - 1, Math.max(playedInput, due - ring.window()));
        ring.skip(lastMade, resumeAfter);
        inputClock.skipTo(resumeAfter + 1);
        sender.forgetBefore(resumeAfter + 1);
        drawnBefore.load(predictor.drawn().values(), 0);
        restartPrediction();
        observer.rollback(
                Layout.distance(drawnBefore.values(), predictor.drawn().values())
                        / game.schema().unitsPerMetre(),
                true);
        while (inputClock.next() < due) {
            controls.commitNeutral(ring);
            predictor.step();
            inputClock.skipTo(inputClock.next() + 1);
        }
    }

    private void restartPrediction() {
        predictor.restart(inputClock.next() - 1, serverRows(), serverRow());
    }

    private int[] serverRows() {
        return snapshots.newest().rows();
    }

    private int serverRow() {
        return snapshots.newest().at(ownSlot);
    }
}
