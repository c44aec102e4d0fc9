package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.util.List;

/** The names that a game adds to a scenario: its behaviours, their metrics and its scores. */
public record Vocabulary(Behaviors behaviors, LoadedGame game) {
    /** Refuses a threshold on something that a run of this game will not measure, or that could mean two things. */
    Threshold requireKnown(Threshold threshold, List<String> groups) {
        String name = threshold.metric().toString();
        if (game.schema().scores().stream().anyMatch(score -> score.name().equals(name))) {
            if (!game.scoreNames().contains(name)) {
                throw new UsageException(
                        "the score '" + name + "' is server-only, so no bot can report it; make it ownerOnly()");
            } else if (Measurements.isBuiltIn(name)) {
                throw new UsageException(
                        "'" + name + "' is both a score of this game and a metric of Backblast's; write score_" + name
                                + " for the score, or rename it to ask for the metric");
            }
        }
        Measurements none = new Measurements();
        game.scoreNames().forEach(score -> none.scored(score, 0));
        behaviors.declareMetricsIn(none);
        return threshold.requireKnown(none.allMetrics(), groups);
    }
}
