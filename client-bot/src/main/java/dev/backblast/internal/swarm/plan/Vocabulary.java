package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import java.util.List;

/**
 * The names that a game adds to a scenario.
 *
 * @param scores what it counts for each player
 */
public record Vocabulary(Behaviors behaviors, List<String> scores) {
    /** Every metric that a run of this game will have. */
    Metrics metrics() {
        Measurements none = new Measurements();
        scores.forEach(score -> none.scored(score, 0));
        return none.allMetrics();
    }
}
