package dev.backblast.internal.measure;

import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Named results, as thresholds name them: {@code shots_ghost}, or {@code rtt_ms.p99} for a distribution. A share, mean
 * or percentile of no samples is NaN, so that no comparison with it holds.
 *
 * <p>Statistics are worked out when they are asked for, so read them before their {@link Measurements} change.
 */
public final class Metrics {
    /** Few enough digits to read, and to print alike on every JDK. */
    private static final MathContext DIGITS = new MathContext(6);

    /** A number, or else a distribution. A count adds up over bots and over time, as shares and rates do not. */
    private record Entry(
            double value, boolean isCount, @Nullable Distribution distribution) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    Metrics() {}

    /** One metric, in any spelling of {@link MetricName}. An unknown name gets a {@link UsageException} with a hint. */
    public double get(String name) {
        MetricName metric = MetricName.of(name);
        if (!has(metric)) {
            throw new UsageException(explain(metric));
        }
        return valueOrNaN(metric);
    }

    /** For one bot or one moment, which need not have every metric of the game's behaviours. */
    public double valueOrNaN(MetricName metric) {
        Entry entry = entries.get(metric.base());
        if (entry == null || !has(metric)) {
            return Double.NaN;
        }
        return rounded(entry.distribution == null ? entry.value : entry.distribution.statistic(metric.statistic()));
    }

    /** Whether the metric adds up over bots and over time. */
    public boolean isCount(MetricName metric) {
        Entry entry = entries.get(metric.base());
        return entry != null && (entry.isCount || metric.statistic().equals("count"));
    }

    /** Every metric with the {@link Distribution#STATISTICS}, in the order of a report. */
    public Map<String, Double> asMap() {
        return asMap(Distribution.STATISTICS);
    }

    /** Every metric, with the given statistics of each distribution. */
    public Map<String, Double> asMap(List<String> statistics) {
        Map<String, Double> values = new LinkedHashMap<>();
        entries.forEach((name, entry) -> {
            Distribution samples = entry.distribution;
            if (samples == null) {
                values.put(name, rounded(entry.value));
            } else {
                statistics.forEach(
                        statistic -> values.put(name + "." + statistic, rounded(samples.statistic(statistic))));
            }
        });
        return Collections.unmodifiableMap(values);
    }

    /** These and the other metrics together. */
    public Metrics and(Metrics other) {
        Metrics both = new Metrics();
        both.entries.putAll(entries);
        both.entries.putAll(other.entries);
        return both;
    }

    /** A number in plain digits, with no fraction if it is whole. */
    public static BigDecimal decimal(double value) {
        BigDecimal exact = new BigDecimal(value);
        return value == Math.rint(value)
                ? exact
                : new BigDecimal(exact.round(DIGITS).stripTrailingZeros().toPlainString());
    }

    void put(String name, double value) {
        entries.put(name, new Entry(value, false, null));
    }

    void putCount(String name, double count) {
        entries.put(name, new Entry(count, true, null));
    }

    void put(String name, Distribution distribution) {
        entries.put(name, new Entry(Double.NaN, false, distribution));
    }

    Set<String> bases() {
        return entries.keySet();
    }

    /** A hint mends the name, and never changes which statistic was asked for. */
    private String explain(MetricName asked) {
        String unknown = "unknown metric '" + asked + "'; ";
        String base = asked.base().split("\\W", 2)[0];
        String meant = Names.likely(base, bases()).orElse(null);
        if (meant == null) {
            return unknown + "the metrics are " + String.join(", ", bases())
                    + ". A statistic follows a dot: rtt_ms.p99";
        }
        MetricName mended = new MetricName(meant, asked.spelling());
        if (base.equals(asked.base()) && has(mended)) {
            return unknown + "did you mean '" + mended + "'?";
        } else if (!isDistribution(meant)) {
            return unknown + "'" + meant + "' is a single number, and takes no statistic";
        }
        return (meant.equals(asked.base()) ? "" : unknown) + "'" + meant
                + "' is a distribution, so add a dot and one of"
                + " min, max, mean (or avg), med, count, or any percentile from 0 to 100, as in " + meant + ".p99";
    }

    private boolean has(MetricName metric) {
        return entries.containsKey(metric.base())
                && isDistribution(metric.base()) != metric.spelling().isEmpty();
    }

    private boolean isDistribution(String base) {
        Entry entry = entries.get(base);
        return entry != null && entry.distribution != null;
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? decimal(value).doubleValue() : Double.NaN;
    }
}
