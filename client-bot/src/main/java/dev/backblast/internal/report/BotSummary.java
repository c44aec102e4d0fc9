package dev.backblast.internal.report;

import dev.backblast.internal.measure.Metrics;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One bot's line in the table of the worst. A metric with no samples is absent. */
public record BotSummary(String name, String group, Map<String, Double> metrics) {
    /** What makes one bot's game worse than another's, gravest first. */
    public static final List<String> RANKED_BY =
            List.of("bots_dropped", "shots_ghost", "glitch_pct", "input_starved_pct", "rtt_ms.p99", "rollbacks");

    static final Comparator<BotSummary> WORST_FIRST = RANKED_BY.stream()
            .map(metric -> Comparator.comparingDouble((BotSummary bot) -> -bot.metrics.getOrDefault(metric, 0.0)))
            .reduce(Comparator::thenComparing)
            .orElseThrow()
            .thenComparing(BotSummary::name);

    static BotSummary of(String name, String group, Metrics all) {
        Map<String, Double> shown = new LinkedHashMap<>();
        RANKED_BY.forEach(metric -> shown.put(metric, all.get(metric)));
        shown.values().removeIf(value -> value.isNaN());
        return new BotSummary(name, group, shown);
    }
}
