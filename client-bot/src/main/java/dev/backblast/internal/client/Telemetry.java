package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.util.ArrayList;
import java.util.List;

/** Turns what the server says of this client into what an observer hears: reports, scores and the own player's path. */
final class Telemetry {
    private final LoadedGame game;
    private final ClientObserver observer;
    private final List<Field> scores;
    private final int[] points;
    private final Stats reported = new Stats();
    private final double[] path = new double[8];

    Telemetry(LoadedGame game, ClientObserver observer) {
        this.game = game;
        this.observer = observer;
        this.scores = game.schema().scores();
        this.points = new int[scores.size()];
    }

    void joined() {
        observer.joined(scores.stream().map(Field::name).toList());
    }

    void report(Stats stats) {
        if (stats.ticks <= reported.ticks) {
            return; // Reordered on the way.
        }
        observer.serverReport(new ServerReport(
                (double) Ticks.NANOS_PER_SECOND / game.tickRate(),
                stats.ticks - reported.ticks,
                Math.max(0, stats.steps - reported.steps),
                Math.max(0, stats.starvedTicks - reported.starvedTicks),
                growth(reported.inputsByWait, stats.inputsByWait),
                growth(reported.ticksByDepth, stats.ticksByDepth),
                stats.tickMeanMicros,
                stats.tickMaxMicros));
        reported.ticks = stats.ticks;
        reported.steps = stats.steps;
        reported.starvedTicks = stats.starvedTicks;
    }

    /** Takes the own player's row from a snapshot. */
    void confirmed(int[] rows, int at) {
        place(0, rows, at);
        for (int i = 0; i < points.length; i++) {
            int now = rows[at + Layout.FIELDS + scores.get(i).index()];
            if (now > points[i]) {
                observer.scored(scores.get(i).name(), now - points[i]);
            }
            points[i] = now;
        }
    }

    void predicted(DualContextPredictor predictor) {
        place(1, predictor.primary().values(), 0);
        place(2, predictor.trusted().values(), 0);
        place(3, predictor.drawn().values(), 0);
        observer.ownFrame(path, predictor.blending());
    }

    private void place(int point, int[] rows, int at) {
        path[2 * point] = (double) rows[at + Layout.X] / game.schema().unitsPerMetre();
        path[2 * point + 1] = (double) rows[at + Layout.Y] / game.schema().unitsPerMetre();
    }

    /** What each bin has gained, up to the last that has. Brings {@code seen} up to date. */
    private static List<Long> growth(long[] seen, long[] now) {
        int used = now.length;
        while (used > 0 && now[used - 1] == seen[used - 1]) {
            used--;
        }
        List<Long> growth = new ArrayList<>(used);
        for (int i = 0; i < used; i++) {
            growth.add(Math.max(0, now[i] - seen[i]));
            seen[i] = now[i];
        }
        return growth;
    }
}
