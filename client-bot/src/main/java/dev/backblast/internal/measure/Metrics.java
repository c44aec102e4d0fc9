package dev.backblast.internal.measure;

import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Named results, as thresholds name them: {@code shots_ghost}, or {@code rtt_ms.p99} for a distribution. A share, mean
 * or percentile of no samples is NaN, so that no comparison with it holds.
 */
public final class Metrics {
    /** Few enough digits to read, and to print alike on every JDK. */
    private static final MathContext DIGITS = new MathContext(6);

    private final Map<String, Double> values = new LinkedHashMap<>();

    Metrics() {}

    /** One metric. An unknown name gets a {@link UsageException} with the nearest known one. */
    public double get(String name) {
        Double value = values.get(name);
        if (value != null) {
            return value;
        }
        if (values.containsKey(name + ".count")) {
            throw new UsageException("'" + name + "' is a distribution; write " + name + ".p99, or another of "
                    + String.join(", ", Distribution.STATISTICS));
        }
        throw new UsageException(Names.unknown("metric", name, values.keySet()));
    }

    /** Every metric, in the order of a report. */
    public Map<String, Double> asMap() {
        return Collections.unmodifiableMap(values);
    }

    /** These and the other metrics together. */
    public Metrics and(Metrics other) {
        Metrics both = new Metrics();
        both.values.putAll(values);
        both.values.putAll(other.values);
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
        values.put(name, Double.isFinite(value) ? decimal(value).doubleValue() : Double.NaN);
    }

    void put(String name, Distribution distribution) {
        for (String statistic : Distribution.STATISTICS) {
            put(name + "." + statistic, distribution.statistic(statistic));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metrics metrics && values.equals(metrics.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
