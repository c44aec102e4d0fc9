package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.client.Controls;
import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.EventReceiver;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.List;

/** A client in a room. It takes snapshots in, and on each tick makes one input, predicts it and sends the ring. */
public final class ClientSession {
    /** Frames are taken to last this much longer than the last did, since they are never quite even. */
    private static final double FRAME_MARGIN = 1.25;

    private static final long LONGEST_FRAME_NANOS = Ticks.NANOS_PER_SECOND / 5;

    private final LoadedGame game;
    private final int ownSlot;
    private final String room;

    private final ClientObserver observer;

    private final InputClock inputClock;
    private final RenderClock renderClock;
    private final InputRing ring;
    private final InputSender sender;
    private final CommandSender commands;
    private final PlayerControls controls;
    private final List<ShotLedger> ledgers;
    private final SnapshotHistory snapshots;
    private final EventReceiver events;
    private final EventDispatcher dispatcher;
    private final DualContextPredictor predictor;
    private final DrawnScene scene;
    private final Row confirmed;
    private final FrameSurroundings around;
    private final DepthGauge depth = new DepthGauge();

    /** The own player as drawn on the tick before the last, for frames that fall between ticks. */
    private final Row drawnBefore;

    private ClientAids aids = ClientAids.ALL;
    private long newestTick;
    private long playedInput;
    private boolean started;
    private boolean reconciled;
    private long lastTickNanos;
    private long lastUpdateNanos;

    ClientSession(
            SharedGame.Agreement agreement,
            Message.Welcome welcome,
            ClientOptions options,
            InputLimits limits,
            ClientListener listener,
            ClientObserver observer,
            long nowNanos) {
        this.game = agreement.game();
        this.ownSlot = welcome.slot();
        this.room = welcome.room();
        this.newestTick = welcome.tick();

        this.observer = observer;

        int snapshotRate = agreement.terms().snapshotRate();
        inputClock = new InputClock(limits.inputsPerSecond(game));
        renderClock = new RenderClock(game.tickRate(), snapshotRate, options.backTime(), nowNanos);
        ring = agreement.blankRing().another();
        events = new EventReceiver(agreement.eventCodec());
        sender = new InputSender(ring, events, observer, game.tickRate(), options.inputRate());
        commands = new CommandSender(game, agreement.commandCodec(), nowNanos);
        around = FrameSurroundings.forClient(game.layout());
        predictor = new DualContextPredictor(game, ring, this::surroundingsOf, observer);
        ledgers = game.schema().actions().stream()
                .map(action -> new ShotLedger(action, listener, observer))
                .toList();
        controls = new PlayerControls(game, limits, inputClock, predictor::trusted, this::triggered, commands);
        int behind = Ticks.covering(options.backTime().plusSeconds(RenderClock.MAX_BEHIND_SECONDS + 1), snapshotRate);
        snapshots =
                new SnapshotHistory(game.layout(), agreement.worldCodec(), ownSlot, Math.max(Wire.BASELINES, behind));

        dispatcher = new EventDispatcher(game.schema(), listener, options.eventsAtSceneTime());
        scene = new DrawnScene(game, snapshots, ownSlot, dispatcher.names());
        drawnBefore = new Row(game.layout());
        confirmed = new Row(game.layout());
        if (scene.spectating()) {
            confirmed.kill();
        }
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

    public DrawnScene scene() {
        return scene;
    }

    public DualContextPredictor predictor() {
        return predictor;
    }

    public SnapshotHistory snapshots() {
        return snapshots;
    }

    /** The own player as the newest snapshot has it. */
    public Row confirmed() {
        return confirmed;
    }

    /** The number of the next input. */
    public long nextInput() {
        return inputClock.next();
    }

    public Duration roundTrip() {
        return Duration.ofNanos(sender.roundTripNanos());
    }

    public Duration bufferDepth() {
        return Duration.ofNanos(Math.round(depth.ticks() * Ticks.NANOS_PER_SECOND / game.tickRate()));
    }

    /** Takes effect on the next frame. The contexts go on simulating even while prediction is not drawn. */
    public void setAids(ClientAids chosen) {
        aids = chosen;
        predictor.setBlends(chosen.blending());
        scene.setExtrapolates(chosen.extrapolation());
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

    CommandSender commands() {
        return commands;
    }

    long nextTickNanos() {
        return inputClock.nextNanos();
    }

    /** When the next tick that may send a packet is due. In a game with commands, any may. */
    long nextPacketNanos() {
        if (!game.schema().commands().isEmpty()) {
            return nextTickNanos();
        }
        long number = inputClock.next();
        while (!sender.sendsWith(number)) {
            number++;
        }
        return inputClock.nanosOf(number);
    }

    void receive(Stats stats) {
        depth.read(stats);
        observer.statsArrived(stats);
    }

    /** Takes a snapshot. A malformed one throws before it has changed anything, and an overtaken one is of no use. */
    void receive(Snapshot snapshot, long nowNanos) {
        long tick = Wire.widen(snapshot.tick, Wire.TICK_BITS, newestTick);
        if (started && tick <= newestTick) {
            return;
        }
        // The render clock may step back to a little before the newest snapshot, so that much is always kept.
        snapshots.trim(Math.min(scene.tick(), newestTick - renderClock.backTicks()));
        int delivered = commands.readProgress(snapshot.body);
        EventReceiver.News news = events.read(snapshot.body, tick);
        snapshots.add(tick, snapshot.baselineAge, snapshot.body);

        commands.delivered(delivered);
        if (!scene.spectating()) {
            confirmed.load(snapshots.newest().rows(), snapshots.newest().at(ownSlot));
        }
        newestTick = tick;
        playedInput = Wire.widen(snapshot.playedInput, Wire.INPUT_BITS, inputClock.next());
        reconciled = false;
        renderClock.arrived(tick, nowNanos);
        inputClock.steer(snapshot.wantedShift);
        sender.snapshotArrived(tick, playedInput + snapshot.bufferedInputs, snapshot.heldMillis, nowNanos);
        if (!started) {
            start(nowNanos);
        }
        observer.snapshotArrived();
        events.accept(news, event -> arrived(event, nowNanos));
    }

    /** Runs the ticks that are due. Returns whether a packet is due too, in which case it is filled in. */
    boolean update(long nowNanos, Inputs packet) {
        long backlog = inputClock.backlog(nowNanos);
        if (backlog == 0) {
            controls.keepTaps();
        } else if (backlog > ring.window()) {
            resync(nowNanos);
        }
        boolean send = false;
        while (nowNanos - inputClock.nextNanos() >= 0) {
            send |= sender.sendsWith(inputClock.next());
            tick();
        }
        long frameNanos = nowNanos - lastUpdateNanos > LONGEST_FRAME_NANOS ? 0 : nowNanos - lastUpdateNanos;
        lastUpdateNanos = nowNanos;
        controls.endFrame(inputClock.next() - 1 + inputClock.backlog(nowNanos + (long) (FRAME_MARGIN * frameNanos)));
        if (send) {
            sender.write(inputClock.next() - 1, inputClock.shift(), nowNanos, packet);
        }
        return send;
    }

    /** Draws a frame. The own player is shown on its way from the tick before the last to the last. */
    void draw(long nowNanos) {
        reconcile();
        scene.beginFrame(renderClock.tickAt(nowNanos), renderClock.ticks(nowNanos));
        int[] latest = predictor.drawn().values();
        long untilTick = inputClock.nextNanos() - nowNanos;
        double remaining =
                untilTick <= 0 ? 0 : Math.min(1, (double) untilTick / (inputClock.nextNanos() - lastTickNanos));
        boolean sameLife = latest[Layout.LIFE] == drawnBefore.values()[Layout.LIFE];
        if (aids.prediction() || scene.spectating()) {
            scene.placeSelf(latest, drawnBefore.values(), sameLife ? remaining : 0);
        } else {
            scene.interpolateSelf();
        }
        dispatcher.sceneReached(scene.tick());
    }

    /** The connection is over, and was {@code lost} unless the client asked for that. */
    void end(boolean lost) {
        controls.lock();
        ledgers.forEach(ledger -> ledger.abandon(lost));
        dispatcher.flush();
    }

    private void start(long nowNanos) {
        started = true;
        lastUpdateNanos = nowNanos;
        inputClock.start(nowNanos);
        restartPrediction();
        draw(nowNanos); // The listener is about to hear its first events, and may look at the scene.
        observer.joined(this);
    }

    private SceneClaim triggered(int action) {
        ledgers.get(action).started();
        return scene.claim();
    }

    /** The best guess at what the server will show to the move of an input. */
    private Surroundings surroundingsOf(long inputNumber) {
        return around.of(snapshots.newest(), ownSlot, newestTick + inputNumber - playedInput);
    }

    private void arrived(Event event, long nowNanos) {
        if (event instanceof Event.Judged judged) {
            ledgers.get(judged.action()).judged(judged);
        } else {
            observer.eventArrived(renderClock.tickAt(nowNanos) - event.tick());
            dispatcher.arrived(event, newestTick);
        }
    }

    private void tick() {
        reconcile();
        drawnBefore.load(predictor.drawn().values(), 0);
        predictor.makeRoomSince(playedInput);
        controls.commit(ring, sender);
        predictor.step();
        lastTickNanos = inputClock.nextNanos();
        inputClock.tick();
    }

    /** Waits until the result is needed, so that snapshots which arrive together cost one replay. */
    private void reconcile() {
        reconciled = reconciled || predictor.reconcile(playedInput, confirmed.values(), around.hasBeenRead());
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
        observer.rolledBack(
                game.layout().distance(drawnBefore.values(), predictor.drawn().values())
                        / game.schema().unitsPerMetre(),
                true);
        while (inputClock.next() < due) {
            controls.commitNeutral(ring);
            predictor.step();
            inputClock.skipTo(inputClock.next() + 1);
        }
    }

    private void restartPrediction() {
        predictor.restart(inputClock.next() - 1, confirmed.values());
    }
}
