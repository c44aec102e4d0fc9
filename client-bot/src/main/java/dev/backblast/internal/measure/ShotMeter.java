package dev.backblast.internal.measure;

import dev.backblast.game.Action;
import dev.backblast.internal.message.Wire;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Follows each shot from its animation to its verdict, and on to the frame that shows it carried out. */
final class ShotMeter {
    /** A shot that has had no answer for this long was not merely under way. */
    private static final long OVERDUE_NANOS = 2_000_000_000L;

    private record Fired(long animatedNanos, long tick) {}

    private final Recorder recorder;

    /** When each action's unanswered shots were animated. The client bounds their number. */
    private final Map<Action, ArrayDeque<Long>> animations = new HashMap<>();

    /** Shots that were carried out on ticks that the scene has yet to reach. */
    private final ArrayDeque<Fired> unseen = new ArrayDeque<>();

    ShotMeter(Recorder recorder) {
        this.recorder = recorder;
    }

    void animated(Action action) {
        animations.computeIfAbsent(action, unused -> new ArrayDeque<>()).addLast(recorder.nowNanos());
    }

    /** A shot counts by when it was animated, however late its outcome comes. */
    void settled(Action action, Count outcome, long tick, boolean clamped) {
        long animatedNanos = takeOldest(action);
        recorder.countAt(animatedNanos, outcome);
        if (clamped) {
            recorder.countAt(animatedNanos, Count.SHOTS_CLAMPED);
        }
        if (outcome == Count.SHOTS_SPAWNED && unseen.size() < Wire.MAX_UNACKNOWLEDGED) {
            unseen.addLast(new Fired(animatedNanos, tick));
        }
    }

    /** Counts a shot that will have no verdict, since its connection was {@code lost} or ended in good order. */
    Count abandoned(Action action, boolean lost) {
        long animatedNanos = takeOldest(action);
        boolean ghost = lost || recorder.nowNanos() - animatedNanos >= OVERDUE_NANOS;
        Count outcome = ghost ? Count.SHOTS_GHOST : Count.SHOTS_UNSETTLED;
        recorder.countAt(animatedNanos, outcome);
        return outcome;
    }

    void frameDrawn(double sceneTick, int tickRate) {
        while (!unseen.isEmpty() && unseen.getFirst().tick <= sceneTick) {
            Fired shot = unseen.removeFirst();
            // The scene passed the tick between two frames, or even before the verdict came.
            double millis = (recorder.nowNanos() - shot.animatedNanos) / 1e6 - 1e3 * (sceneTick - shot.tick) / tickRate;
            recorder.file(shot.animatedNanos, into -> into.record(Spread.SHOT_VISIBLE_MS, millis, 1));
        }
    }

    private long takeOldest(Action action) {
        return Objects.requireNonNull(animations.get(action)).removeFirst();
    }
}
