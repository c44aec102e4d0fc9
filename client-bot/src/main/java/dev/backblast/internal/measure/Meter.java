package dev.backblast.internal.measure;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.LoadedGame;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Watches one connection of one bot from outside its client: its datagrams, what it draws, and what it hears. The swarm
 * and the kit both measure with this, so they agree.
 */
public final class Meter implements ClientObserver {
    private final Recorder recorder;
    private final @Nullable CorrectionRecorder corrections;

    /** When each action's unanswered shots were animated. The client bounds their number. */
    private final Map<Action, ArrayDeque<Long>> animations = new HashMap<>();

    /** Present while the client plays. */
    private @Nullable Watch watch;

    private long countedUntilNanos;

    private record Watch(ClientSession session, GlitchMeter glitches, StatsMeter stats, ScoreMeter scores) {}

    public Meter(Recorder recorder, @Nullable CorrectionRecorder corrections) {
        this.recorder = recorder;
        this.corrections = corrections;
    }

    public Recorder recorder() {
        return recorder;
    }

    /** Brings the time played up to date. Bytes are averaged over it. */
    public void countTime(long untilNanos) {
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
            watch.glitches.measure(watch.session.scene(), recorder);
            if (corrections != null) {
                corrections.film(watch.session);
            }
        }
    }

    /** The connection is over, and was {@code lost} unless the bot asked for that. */
    public void ended(boolean lost) {
        countTime(recorder.nowNanos());
        recorder.measurements().count(Count.BOTS_DROPPED, lost && watch != null ? 1 : 0);
        watch = null;
    }

    @Override
    public void joined(ClientSession session) {
        LoadedGame game = session.game();
        watch = new Watch(
                session, new GlitchMeter(game), new StatsMeter(game.tickRate()), new ScoreMeter(game, recorder));
        countedUntilNanos = recorder.nowNanos();
        recorder.measurements().botConnected();
    }

    @Override
    public void snapshotArrived() {
        if (watch != null) {
            watch.scores.measure(watch.session.confirmed());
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
    public void rolledBack(double metres, boolean snapped) {
        recorder.record(Spread.CORRECTION_M, metres);
        recorder.count(Count.SNAPS, snapped ? 1 : 0);
        if (corrections != null && recorder.isMeasuring()) {
            corrections.rollback(metres, snapped);
        }
    }

    @Override
    public void actionStarted(Action action) {
        animationsOf(action).addLast(recorder.nowNanos());
    }

    /** A shot counts by when it was animated, however late its outcome comes. */
    @Override
    public void actionSettled(Action action, Outcome outcome) {
        Count count = switch (outcome) {
            case DONE -> Count.SHOTS_SPAWNED;
            case VOID -> Count.SHOTS_VOID;
            case REFUSED, LOST -> Count.SHOTS_GHOST;
        };
        recorder.file(animationsOf(action).removeFirst(), into -> into.count(count, 1));
    }

    @Override
    public void actionUnasked() {
        recorder.count(Count.SHOTS_UNASKED, 1);
    }

    private ArrayDeque<Long> animationsOf(Action action) {
        return animations.computeIfAbsent(action, unused -> new ArrayDeque<>());
    }
}
