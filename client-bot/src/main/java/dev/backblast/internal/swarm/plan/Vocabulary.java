package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.report.Metrics;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.util.List;

/**
 * The names that a game adds to a scenario.
 *
 * @param behaviors its bots' behaviours, the default first
 * @param scores what it counts for each player
 */
public record Vocabulary(List<String> behaviors, List<String> scores) {
    String defaultBehavior() {
        return behaviors.get(0);
    }

    /** A behaviour's proper name, given in any letter case. */
    public String behavior(String name) {
        return behaviors.stream()
                .filter(name.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new UsageException(Names.unknown("behavior", name, behaviors)));
    }

    /** Every metric that a run of this game will have. */
    Metrics metrics() {
        Measurements none = new Measurements();
        none.joined(scores);
        return none.allMetrics();
    }
}
