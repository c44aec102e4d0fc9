package dev.backblast.internal.measure;

import dev.backblast.game.Action;
import dev.backblast.internal.message.Wire;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Follows each shot from its animation to its verdict, and on to the frame that shows it carried out. */
final class ShotMeter {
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
    void ended(Action action, Count outcome, long tick) {
        long animatedNanos = Objects.requireNonNull(animations.get(action)).removeFirst();
        recorder.countAt(animatedNanos, outcome);
        if (outcome == Count.SHOTS_SPAWNED && unseen.size() < Wire.MAX_UNACKNOWLEDGED) {
            unseen.addLast(new Fired(animatedNanos, tick));
        }
    }

    void frameDrawn(double sceneTick, int tickRate) {
        while (!unseen.isEmpty() && unseen.getFirst().tick <= sceneTick) {
            Fired shot = unseen.removeFirst();
            // The scene passed the tick between two frames, or even before the verdict came.
            double millis = (recorder.nowNanos() - shot.animatedNanos) / 1e6 - 1e3 * (sceneTick - shot.tick) / tickRate;
            recorder.file(shot.animatedNanos, into -> into.record(Spread.SHOT_VISIBLE_MS, millis, 1));
        }
    }
}
