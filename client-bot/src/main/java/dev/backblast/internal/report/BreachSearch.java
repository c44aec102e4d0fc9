package dev.backblast.internal.report;

import dev.backblast.internal.measure.MetricName;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows a broken threshold to its group, to its moment in that group's timeline, and to its bots. */
final class BreachSearch {
    private final Results results;
    private final Threshold threshold;
    private final GroupResults scope;
    private final MetricName metric;
    private final boolean isCount;
    private final boolean tooHigh;

    BreachSearch(Threshold.Check broken, GroupResults scope, Results results) {
        this.results = results;
        this.threshold = broken.threshold();
        this.scope = scope;
        this.metric = threshold.metric();
        this.isCount = scope.total().allMetrics().isCount(metric);
        this.tooHigh = threshold.comparison().equals("==")
                ? broken.value() > threshold.limit().doubleValue()
                : threshold.comparison().startsWith("<");
    }

    Breach find(double warmupSeconds) {
        String group = threshold.group() == null ? worstGroup() : threshold.group();
        Optional<Timeline> timeline = Optional.ofNullable(group).flatMap(results::timeline);
        if (threshold.group() == null) {
            timeline = timeline.or(() -> Optional.of(results.timeline()));
        }
        return new Breach(
                timeline.filter(any -> tooHigh || !isCount)
                        .map(slots -> moment(slots, warmupSeconds))
                        .orElse(null),
                results.groups().size() > 1 ? group : null,
                worstBots());
    }

    private @Nullable String worstGroup() {
        return results.groups().keySet().stream()
                .filter(name -> !Double.isNaN(valueOf(results.group(name))))
                .max(Comparator.comparingDouble(name -> badness(valueOf(results.group(name)))))
                .filter(name -> isSample(valueOf(results.group(name))))
                .orElse(null);
    }

    private double valueOf(GroupResults group) {
        GroupResults.Range range = group.ranges().get(metric.key());
        if (threshold.worst()) {
            return range == null ? Double.NaN : tooHigh ? range.max() : range.min();
        }
        return group.total().allMetrics().valueOrNaN(metric);
    }

    /** The worst slot, with those on either side that are bad too. A slot with some warm-up in it is the last resort. */
    private Breach.@Nullable Moment moment(Timeline timeline, double warmupSeconds) {
        double[] values = timeline.column(metric, isCount);
        int first = metric.base().equals("bots_dropped") ? 0 : (int) (warmupSeconds / timeline.slotSeconds());
        int worst = IntStream.range(first, values.length)
                .filter(slot -> isSample(values[slot]))
                .boxed()
                .max(Comparator.comparing((Integer slot) -> isBad(values[slot]))
                        .thenComparing(slot -> timeline.startSeconds(slot) >= warmupSeconds)
                        .thenComparingDouble(slot -> badness(values[slot])))
                .orElse(-1);
        if (worst < 0) {
            return null;
        }
        int from = worst;
        int to = worst;
        while (from > first && isBad(values[from - 1])) {
            from--;
        }
        while (to + 1 < values.length && isBad(values[to + 1])) {
            to++;
        }
        return new Breach.Moment(timeline.startSeconds(from), timeline.endSeconds(to));
    }

    /** Those that would break it alone. A count can also be broken by bots that each stay within it. */
    private Map<String, Double> worstBots() {
        GroupResults.Range range = scope.ranges().get(metric.key());
        Map<String, Double> bots = new LinkedHashMap<>();
        if (range != null && results.coverage().hasEachBots(metric)) {
            bots.putAll(tooHigh ? range.highest() : range.lowest());
            boolean alone = threshold.worst() || !isCount;
            bots.values().removeIf(value -> alone ? !isBeyond(value) : !tooHigh || value == 0);
        }
        return bots;
    }

    private boolean isSample(double value) {
        return !Double.isNaN(value) && !(isCount && tooHigh && value == 0);
    }

    /** A count's limit is for the whole run, so each slot that adds to it is bad. */
    private boolean isBad(double value) {
        return isSample(value) && (isCount || isBeyond(value));
    }

    private boolean isBeyond(double value) {
        return !threshold.allows(value)
                && badness(value) >= badness(threshold.limit().doubleValue());
    }

    private double badness(double value) {
        return tooHigh ? value : -value;
    }
}
