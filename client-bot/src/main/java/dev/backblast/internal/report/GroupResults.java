package dev.backblast.internal.report;

import dev.backblast.internal.measure.Measurements;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The sum of a group's bots, and the best and worst that any one of them saw. That is all a threshold can ask, so bots
 * that have left need not be kept.
 *
 * @param ranges by metric; bots with no samples of it are left out
 */
public record GroupResults(Measurements total, Map<String, Range> ranges) {
    /**
     * The lowest and highest value of a metric, and the bots that had them.
     *
     * @param lowest with {@code highest}, the few bots at that end and their values, from the end inwards
     */
    public record Range(
            double min,
            String minBot,
            double max,
            String maxBot,
            Map<String, Double> lowest,
            Map<String, Double> highest) {
        private static final int BOTS_AT_EACH_END = 5;

        public Range {
            // Release 1.0 stored one bot at each end.
            lowest = Objects.requireNonNullElse(lowest, Map.of(minBot, min));
            highest = Objects.requireNonNullElse(highest, Map.of(maxBot, max));
        }

        static Range of(String bot, double value) {
            return new Range(value, bot, value, bot, Map.of(bot, value), Map.of(bot, value));
        }

        Range with(Range other) {
            Range low = other.min < min ? other : this;
            Range high = other.max > max ? other : this;
            return new Range(
                    low.min,
                    low.minBot,
                    high.max,
                    high.maxBot,
                    firstFew(lowest, other.lowest, Comparator.naturalOrder()),
                    firstFew(highest, other.highest, Comparator.reverseOrder()));
        }

        private static Map<String, Double> firstFew(
                Map<String, Double> some, Map<String, Double> more, Comparator<Double> order) {
            Map<String, Double> few = new LinkedHashMap<>();
            Stream.concat(some.entrySet().stream(), more.entrySet().stream())
                    .sorted(Map.Entry.comparingByValue(order))
                    .limit(BOTS_AT_EACH_END)
                    .forEachOrdered(bot -> few.put(bot.getKey(), bot.getValue()));
            return few;
        }
    }

    /** A bot that was measured for this long has enough samples to be judged alone. */
    private static final double LASTING_SECONDS = 20;

    /** Marks the ranges that are of such bots only. */
    private static final String LASTING = "lasting:";

    public GroupResults() {
        this(new Measurements(), new TreeMap<>());
    }

    void widen(String bot, double measuredSeconds, Map<String, Double> metrics) {
        metrics.forEach((metric, value) -> {
            if (!value.isNaN()) {
                ranges.merge(metric, Range.of(bot, value), Range::with);
                if (measuredSeconds >= LASTING_SECONDS && BadPlay.METRICS.contains(metric)) {
                    ranges.merge(LASTING + metric, Range.of(bot, value), Range::with);
                }
            }
        });
    }

    /** These results, with only the ranges that {@link BadPlay} needs, and only of the bots that lasted. */
    GroupResults ofLastingBots() {
        Map<String, Range> lasting = new TreeMap<>();
        ranges.forEach((key, range) -> {
            if (key.startsWith(LASTING)) {
                lasting.put(key.substring(LASTING.length()), range);
            }
        });
        return new GroupResults(total, lasting);
    }

    public void add(GroupResults other) {
        total.add(other.total);
        other.ranges.forEach((metric, range) -> ranges.merge(metric, range, Range::with));
    }
}
