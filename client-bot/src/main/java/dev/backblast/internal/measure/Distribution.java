package dev.backblast.internal.measure;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.DataFormatException;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * Samples that add up exactly, to a thousandth of their unit. Count, mean and maximum are exact, and percentiles are
 * within 0.4%. The histogram is a packed one, as every bot has several.
 */
public final class Distribution {
    /** What reports list of each distribution. Thresholds may ask for others. */
    public static final List<String> STATISTICS = List.of("count", "mean", "p50", "p95", "p99", "max");

    private static final double STEPS_PER_UNIT = 1000;
    private static final long MOST_STEPS = Integer.MAX_VALUE;
    private static final int DIGITS = 2;
    private static final int BATCH = 128;

    /** The form in which reports store a distribution: thousandths, and HdrHistogram's encoding in Base64. */
    public record Encoded(long sum, long min, long max, String histogram) {}

    private @Nullable PackedHistogram histogram;
    /** Single samples wait here, since a packed histogram costs several cache misses to reach. */
    private int[] batch = {};

    private int batched;

    /** Most errors and delays are nothing at all, and those wait here. */
    private long zeros;

    private long sum;
    private long min = MOST_STEPS;
    private long max;

    public void record(double value, long times) {
        if (times <= 0) {
            return;
        }
        long steps = Math.max(0, Math.min(MOST_STEPS, Math.round(value * STEPS_PER_UNIT)));
        if (steps == 0) {
            zeros += times;
        } else if (times == 1) {
            batch((int) steps);
        } else {
            histogram().recordValueWithCount(steps, times);
        }
        sum += steps * times;
        min = Math.min(min, steps);
        max = Math.max(max, steps);
    }

    public void add(Distribution other) {
        if (other.count() == 0) {
            return;
        }
        // Visits only the range in use, where the histogram's own add() visits all of it.
        for (HistogramIterationValue bucket : other.histogram().recordedValues()) {
            histogram().recordValueWithCount(bucket.getValueIteratedTo(), bucket.getCountAtValueIteratedTo());
        }
        sum += other.sum;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
    }

    public long count() {
        return zeros + batched + (histogram == null ? 0 : histogram.getTotalCount());
    }

    /** One of the {@link #STATISTICS}, {@code min}, or any percentile such as {@code p99.9}. With no samples, all but the count are NaN. */
    public double statistic(String name) {
        if (count() == 0) {
            return name.equals("count") ? 0 : Double.NaN;
        }
        return switch (name) {
            case "count" -> (double) count();
            case "mean" -> sum / STEPS_PER_UNIT / count();
            case "min" -> min / STEPS_PER_UNIT;
            case "max" -> max / STEPS_PER_UNIT;
            default -> {
                long bucket = histogram().getValueAtPercentile(Double.parseDouble(name.substring(1)));
                yield Math.max(min, Math.min(max, histogram().medianEquivalentValue(bucket))) / STEPS_PER_UNIT;
            }
        };
    }

    public Encoded encode() {
        if (count() == 0) {
            return new Encoded(0, 0, 0, "");
        }
        ByteBuffer buffer = ByteBuffer.allocate(histogram().getNeededByteBufferCapacity());
        int length = histogram().encodeIntoCompressedByteBuffer(buffer);
        return new Encoded(sum, min, max, Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
    }

    public static Distribution decode(Encoded encoded) {
        Distribution decoded = new Distribution();
        if (encoded.histogram().isEmpty()) {
            return decoded;
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(encoded.histogram()));
            decoded.histogram = PackedHistogram.decodeFromCompressedByteBuffer(bytes, MOST_STEPS);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("a histogram is damaged", e);
        }
        decoded.sum = encoded.sum();
        decoded.min = encoded.min();
        decoded.max = encoded.max();
        return decoded;
    }

    private void batch(int steps) {
        if (batch.length == 0) {
            // All bots begin to measure at once. With batches of one size, they would also empty them at once.
            batch = new int[BATCH / 2 + steps % BATCH];
        } else if (batched == batch.length) {
            histogram();
        }
        batch[batched++] = steps;
    }

    /** The histogram, brought up to date. */
    private PackedHistogram histogram() {
        if (histogram == null) {
            histogram = new PackedHistogram(MOST_STEPS, DIGITS);
        }
        if (zeros > 0) {
            histogram.recordValueWithCount(0, zeros);
            zeros = 0;
        }
        while (batched > 0) {
            histogram.recordValue(batch[--batched]);
        }
        return histogram;
    }
}
