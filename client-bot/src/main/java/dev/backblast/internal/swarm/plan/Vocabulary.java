package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.report.Metrics;
import java.util.List;

/**
 * The names that a game adds to a scenario.
 *
 * @param scores what it counts for each player
 */
public record Vocabulary(Behaviors behaviors, List<String> scores) {
    String defaultBehavior() {
        return behaviors.find(null).name();
    }

    /** A behaviour's proper name, given in any letter case. */
    public String behavior(String name) {
        return behaviors.find(name).name();
    }

    /** Every metric that a run of this game will have. */
    Metrics metrics() {
        Measurements none = new Measurements();
        none.joined(scores);
        return none.allMetrics();
    }
}
