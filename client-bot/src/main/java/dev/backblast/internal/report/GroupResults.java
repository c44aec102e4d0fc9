package dev.backblast.internal.report;

import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import java.util.Map;
import java.util.TreeMap;

/**
 * The sum of a group's bots, and the best and worst that any one of them saw. That is all a threshold can ask, so bots
 * that have left need not be kept.
 *
 * @param ranges by metric; bots with no samples of it are left out
 */
public record GroupResults(Measurements total, Map<String, Range> ranges) {
    /** The lowest and highest value of a metric, and the bots that had them. */
    public record Range(double min, String minBot, double max, String maxBot) {
        Range with(Range other) {
            Range low = other.min < min ? other : this;
            Range high = other.max > max ? other : this;
            return new Range(low.min, low.minBot, high.max, high.maxBot);
        }
    }

    GroupResults() {
        this(new Measurements(), new TreeMap<>());
    }

    void widen(String bot, Metrics metrics) {
        metrics.asMap().forEach((metric, value) -> {
            if (!value.isNaN()) {
                ranges.merge(metric, new Range(value, bot, value, bot), Range::with);
            }
        });
    }

    void add(GroupResults other) {
        total.add(other.total);
        other.ranges.forEach((metric, range) -> ranges.merge(metric, range, Range::with));
    }
}
