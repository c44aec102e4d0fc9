package dev.backblast.internal.swarm;

import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Finds the largest population that holds: it doubles until something breaks, then halves the gap. Each population is
 * a run of its own, with a warm-up, so that none is blamed for the one before.
 */
public final class LimitSearch {
    /** The search ends when the gap is this share of what held. */
    private static final double PRECISION = 0.1;

    private LimitSearch() {}

    /** Returns the report of the largest population that held, or else of the smallest that was tried. */
    public static Report find(int firstBots, int maxBots, IntFunction<Report> run, Progress progress) {
        List<Limit.Step> steps = new ArrayList<>();
        Report best = null;
        int held = 0;
        int broke = 0;
        int bots = firstBots;
        while (true) {
            Report report = run.apply(bots);
            if (report.run().interrupted()) {
                Report kept = best == null ? report : best;
                return new Report(kept.run().cutShort(), kept.results(), Limit.of(steps));
            }
            Limit.Step step = Limit.Step.of(report);
            steps.add(step);
            progress.say(bots + " bots: " + (step.held() ? "held" : String.join("; ", step.reasons())));
            best = best == null || step.held() || held == 0 ? report : best;
            held = step.held() ? bots : held;
            broke = step.held() ? broke : bots;
            boolean unreachable = held == 0 && report.metrics().get("bots_connected") == 0;
            if (unreachable || held == maxBots || (broke > 0 && broke - held <= Math.max(1, held * PRECISION))) {
                return new Report(best.run(), best.results(), Limit.of(steps));
            }
            bots = broke == 0 ? Math.min(maxBots, 2 * held) : (held + broke) / 2;
        }
    }
}
