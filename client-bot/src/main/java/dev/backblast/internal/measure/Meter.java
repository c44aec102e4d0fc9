package dev.backblast.internal.measure;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Watches one connection of one bot from outside its client: its datagrams, what it draws, and what it hears. The swarm
 * and the kit both measure with this, so they agree.
 */
public final class Meter implements ClientObserver {
    private final Recorder recorder;
    private final @Nullable CorrectionRecorder corrections;

    private final ShotMeter shots;

    private Function<ClientSession, Optional<Onlooker>> onJoin = session -> Optional.empty();
    private Onlooker onlooker = Onlooker.NOBODY;

    /** Present while the client plays. */
    private @Nullable Watch watch;

    /** From its first session until its end, changes of mode included. */
    private boolean isIn;

    private long countedUntilNanos;

    private record Watch(
            ClientSession session,
            GlitchMeter glitches,
            ViewMeter views,
            EntityMeter entities,
            StatsMeter stats,
            ScoreMeter scores) {}

    public Meter(Recorder recorder, @Nullable CorrectionRecorder corrections) {
        this.recorder = recorder;
        this.corrections = corrections;
        this.shots = new ShotMeter(recorder);
    }

    public Recorder recorder() {
        return recorder;
    }

    /** Asks for an onlooker when the bot joins its room. */
    public void showTo(Function<ClientSession, Optional<Onlooker>> maker) {
        onJoin = maker;
    }

    /** Brings the time played up to date. Bytes are averaged over it. */
    public void countTime(long untilNanos) {
        recorder.setTime(Math.max(recorder.nowNanos(), untilNanos));
        if (watch != null && untilNanos > countedUntilNanos) {
            recorder.played(countedUntilNanos, untilNanos);
            countedUntilNanos = untilNanos;
        }
    }

    public void datagramSent(int bytes) {
        recorder.count(Count.UP_BYTES, watch == null ? 0 : bytes);
    }

    public void datagramReceived(int bytes) {
        recorder.count(Count.DOWN_BYTES, watch == null ? 0 : bytes);
    }

    public void frameDrawn() {
        if (watch != null) {
            DrawnScene scene = watch.session.scene();
            LoadedGame game = watch.session.game();
            watch.glitches.measure(scene, recorder);
            watch.views.frameDrawn(scene);
            watch.entities.frameDrawn(scene);
            shots.frameDrawn(scene.tick(), game.tickRate());
            if (scene.self().alive()) {
                PredictedEntity own = watch.session.predictor().own();
                double units = game.layout()
                        .distance(own.drawn().values(), own.trusted().values());
                recorder.record(Spread.SELF_ERROR_M, units / game.schema().unitsPerMetre());
            }
            if (corrections != null) {
                corrections.film(watch.session);
            }
            onlooker.frameDrawn();
        }
    }

    /** The connection is over. Unless the bot asked for that, it was {@code lost}, or else {@code dismissed} in good order. */
    public void ended(boolean lost, boolean dismissed) {
        recorder.count(Count.BOTS_DISMISSED, dismissed && isIn ? 1 : 0);
        if (lost && isIn) {
            recorder.countAlways(Count.BOTS_DROPPED);
        }
        isIn = false;
        stopWatching();
    }

    @Override
    public void modeChanging() {
        stopWatching();
    }

    @Override
    public void joined(ClientSession session) {
        LoadedGame game = session.game();
        ViewMeter views = new ViewMeter(session, recorder);
        watch = new Watch(
                session,
                new GlitchMeter(game),
                views,
                new EntityMeter(session, views, recorder),
                new StatsMeter(game.tickRate()),
                new ScoreMeter(game, recorder));
        countedUntilNanos = recorder.nowNanos();
        onlooker = onJoin.apply(session).orElse(Onlooker.NOBODY);
        isIn = true;
        recorder.connected();
    }

    @Override
    public void snapshotArrived() {
        if (watch != null) {
            recorder.count(Count.SNAPSHOTS, 1);
            watch.scores.measure(watch.session.confirmed());
            watch.views.snapshotArrived();
        }
    }

    @Override
    public void eventArrived(double lateTicks) {
        if (watch != null) {
            recorder.record(
                    Spread.EVENT_LATE_MS,
                    1e3 * Math.max(0, lateTicks) / watch.session.game().tickRate());
        }
    }

    @Override
    public void statsArrived(Stats stats) {
        if (watch != null) {
            watch.stats.measure(stats, recorder);
        }
    }

    @Override
    public void roundTrip(long nanos) {
        recorder.record(Spread.RTT_MS, nanos / 1e6);
    }

    @Override
    public void mismatched() {
        recorder.count(Count.MISMATCHES, 1);
    }

    @Override
    public void rolledBack(double metres, boolean snapped) {
        recorder.record(Spread.CORRECTION_M, metres);
        recorder.count(Count.SNAPS, snapped ? 1 : 0);
        if (corrections != null) {
            corrections.rollback(metres, snapped);
        }
        onlooker.rolledBack(metres, snapped);
    }

    @Override
    public void actionStarted(Action action) {
        shots.animated(action);
        onlooker.actionStarted(action);
    }

    @Override
    public void actionSettled(Action action, Outcome outcome, long tick, boolean clamped) {
        Count count = switch (outcome) {
            case DONE -> Count.SHOTS_SPAWNED;
            case VOID -> Count.SHOTS_VOID;
            case REFUSED, LOST -> Count.SHOTS_GHOST;
        };
        shots.settled(action, count, tick, clamped);
    }

    @Override
    public void actionAbandoned(Action action, boolean lost) {
        if (shots.abandoned(action, lost) == Count.SHOTS_GHOST) {
            onlooker.actionUnanswered(action);
        }
    }

    @Override
    public void actionUnasked() {
        recorder.count(Count.SHOTS_UNASKED, 1);
    }

    private void stopWatching() {
        countTime(recorder.nowNanos());
        watch = null;
        onlooker.ended();
        onlooker = Onlooker.NOBODY;
    }
}
