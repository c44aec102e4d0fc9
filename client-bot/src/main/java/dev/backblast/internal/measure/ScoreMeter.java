package dev.backblast.internal.measure;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.List;

/** Counts the rises of the own player's scores. Those that it has at first were counted before it rejoined. */
final class ScoreMeter {
    private final Recorder recorder;
    private final List<Field> scores;
    private final int[] points;
    private boolean started;

    ScoreMeter(LoadedGame game, Recorder recorder) {
        this.recorder = recorder;
        this.scores = game.visibleScores();
        this.points = new int[scores.size()];
        scores.forEach(score -> recorder.measurements().scored(score.name(), 0));
    }

    void measure(Row player) {
        for (int i = 0; i < points.length; i++) {
            Field score = scores.get(i);
            int now = player.get(score);
            int rise = now - points[i];
            if (started && now > points[i]) {
                recorder.file(into -> into.scored(score.name(), rise));
            }
            points[i] = now;
        }
        started = true;
    }
}
