package dev.backblast.internal.client;

import dev.backblast.client.ClientOptions;
import dev.backblast.client.Controls;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.EventReceiver;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;

/**
 * A client in a room. It joins the parts, hands each its share of a snapshot, and has them draw a frame. The ticks are
 * the {@link InputLoop}'s.
 */
public final class ClientSession {
    private final LoadedGame game;
    private final String room;
    private final ClientObserver observer;
    private final SnapshotHistory snapshots;
    private final RenderClock renderClock;
    private final DrawnScene scene;
    private final EventReceiver events;
    private final EventDispatcher dispatcher;
    private final ShotLedger ledger;
    private final CommandSender commands;
    private final OwnPlayer own;
    private final Triggers triggers;
    private final PlayerControls controls;
    private final InputClock clock;
    private final InputSender sender;
    private final InputLoop inputs;
    private final DepthGauge depth = new DepthGauge();

    private ClientAids aids = ClientAids.ALL;
    private long newestTick;
    private boolean parting;
    private boolean ended;

    ClientSession(
            SharedGame.Agreement agreement,
            Message.Welcome welcome,
            ClientOptions options,
            InputLimits limits,
            Listeners listeners,
            ClientObserver observer,
            long nowNanos) {
        this.game = agreement.game();
        this.room = welcome.room();
        this.newestTick = welcome.tick() - 1;
        this.observer = observer;

        events = new EventReceiver(agreement.eventCodec());
        dispatcher = new EventDispatcher(game.schema(), listeners, options.eventsAtSceneTime());
        ledger = new ShotLedger(game, listeners, observer);
        commands = new CommandSender(game, agreement.commandCodec(), nowNanos);

        int snapshotRate = agreement.terms().snapshotRate();
        int behind = Ticks.covering(options.backTime().plusSeconds(RenderClock.MAX_BEHIND_SECONDS + 1), snapshotRate);
        snapshots = new SnapshotHistory(
                game.layout(), agreement.worldCodec(), welcome.slot(), Math.max(Wire.BASELINES, behind));
        renderClock = new RenderClock(game.tickRate(), snapshotRate, options.backTime(), nowNanos);
        Outlook outlook = new Outlook(game.layout(), snapshots, welcome.slot());
        HiddenFields hiddenFields = new HiddenFields(game, snapshots);
        scene = new DrawnScene(game, snapshots, outlook, hiddenFields, dispatcher.names());

        InputRing ring = agreement.blankRing().another();
        clock = new InputClock(limits.inputsPerSecond(game));
        sender = new InputSender(ring, ledger, events, observer, game.tickRate(), options.inputRate());
        own = new OwnPlayer(game, ring, ledger, snapshots, outlook, hiddenFields, scene, observer);
        triggers = new Triggers(game, limits, clock, sender, ledger, own);
        controls = new PlayerControls(game.schema().input(), triggers, commands);
        inputs = new InputLoop(clock, controls, ring, sender, own);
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
        return own.predictor();
    }

    public SnapshotHistory snapshots() {
        return snapshots;
    }

    /** The own player as the newest snapshot has it. */
    public Row confirmed() {
        return own.confirmed();
    }

    /** The number of the next input. */
    public long nextInput() {
        return clock.next();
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
        own.predictor().setBlends(chosen.blending());
        scene.setAids(chosen);
    }

    /** While fire is held no action starts, so that those under way can settle. */
    public void holdFire(boolean held) {
        triggers.setHeld(held);
    }

    /** Whether every animation has had its verdict. */
    public boolean settled() {
        return ledger.open().isEmpty();
    }

    /** Whether the first snapshot is here, from which prediction starts. */
    boolean started() {
        return snapshots.size() > 0;
    }

    /** Whether the server has sent the client away, and is only telling it its last events. */
    boolean isParting() {
        return parting;
    }

    CommandSender commands() {
        return commands;
    }

    InputLoop inputs() {
        return inputs;
    }

    /** Fills in a packet that only acknowledges, for a client that is leaving or was sent away before it could start. */
    void acknowledge(long nowNanos, Inputs packet) {
        sender.repeat(clock.next() - 1, clock.shift(), nowNanos, packet);
    }

    void receive(Stats stats) {
        depth.read(stats);
        observer.statsArrived(stats);
    }

    /** Takes a snapshot. A malformed one throws before it has changed anything, and an overtaken one is of no use. */
    void receive(Snapshot snapshot, long nowNanos) {
        long tick = Wire.widen(snapshot.tick, Wire.TICK_BITS, newestTick);
        boolean first = !started();
        if (tick <= newestTick) {
            return;
        } else if (snapshot.parting) {
            receiveLast(snapshot, tick, nowNanos);
            return;
        }
        // The render clock may step back to a little before the newest snapshot, so that much is always kept.
        snapshots.trim(Math.min(scene.tick(), newestTick - renderClock.backTicks()));
        int delivered = commands.readProgress(snapshot.body);
        EventReceiver.News news = events.read(snapshot.body, tick);
        snapshots.add(tick, snapshot.baselineAge, snapshot.body);

        commands.delivered(delivered);
        newestTick = tick;
        renderClock.arrived(tick, nowNanos);
        inputs.snapshotArrived(snapshot, tick, nowNanos);
        if (first) {
            inputs.start(nowNanos);
            draw(nowNanos); // The listener is about to hear its first events, and may look at the scene.
            observer.joined(this);
        }
        observer.snapshotArrived();
        events.accept(news, event -> arrived(event, nowNanos));
    }

    void draw(long nowNanos) {
        own.reconcile();
        scene.beginFrame(renderClock.tickAt(nowNanos), renderClock.ticks(nowNanos));
        if (aids.prediction() || scene.spectating()) {
            own.draw(inputs.remainingOfTick(nowNanos));
        } else {
            own.drawUnpredicted();
        }
        dispatcher.sceneReached(scene.tick(), snapshots.frameAt(scene.tick()).tick());
    }

    /** Play is over, and the connection was {@code lost} unless the client or the rules asked for that. */
    void end(boolean lost) {
        ended = true;
        triggers.lock();
        ledger.abandon(lost);
        if (parting && started()) {
            // The scene skips to the last that is known of the room, so that it shows the causes of the last events.
            scene.beginFrame((double) snapshots.newest().tick(), scene.frameTicks() + 1);
        }
        dispatcher.flush();
    }

    /** Takes what is left to hear once the server has sent the client away. */
    private void receiveLast(Snapshot snapshot, long tick, long nowNanos) {
        int delivered = commands.readProgress(snapshot.body);
        EventReceiver.News news = events.read(snapshot.body, tick);
        commands.delivered(delivered);
        newestTick = tick;
        parting = true;
        triggers.lock();
        sender.acknowledge(tick, nowNanos);
        events.accept(news, event -> arrived(event, nowNanos));
    }

    private void arrived(Event event, long nowNanos) {
        if (event instanceof Event.Judged judged) {
            if (!ended) {
                ledger.judged(judged);
            }
        } else {
            observer.eventArrived(renderClock.tickAt(nowNanos) - event.tick());
            dispatcher.arrived(event, newestTick);
            if (ended) {
                dispatcher.flush();
            }
        }
    }
}
