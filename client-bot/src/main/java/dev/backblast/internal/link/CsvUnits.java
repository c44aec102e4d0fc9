package dev.backblast.internal.link;

import static dev.backblast.internal.link.CsvHeader.MICROS;
import static dev.backblast.internal.link.CsvHeader.MILLIS;
import static dev.backblast.internal.link.CsvHeader.NO_UNIT;
import static dev.backblast.internal.link.CsvHeader.SECONDS;

import java.util.Arrays;

/** Tells a column's unit from its numbers, where only one unit makes sense. Anything else is {@code NO_UNIT}. */
final class CsvUnits {
    /** Seconds since 1970 lie between these from 2001 to 2096. */
    private static final double FIRST_EPOCH_SECOND = 1e9;

    private static final double LAST_EPOCH_SECOND = 4e9;
    /** People probe a link at least this often in seconds, and hardly ever this often in milliseconds. */
    private static final double MAX_STEP_SECONDS = 5;

    private CsvUnits() {}

    /** The unit of times, in nanoseconds. It is of no matter when there are no numbers, as with ISO times. */
    static long ofTimes(double[] times) {
        if (times.length < 2) {
            return SECONDS;
        }
        for (long unitNanos : new long[] {SECONDS, MILLIS, MICROS, 1}) {
            if (isEpochSecond(times[0] * unitNanos / SECONDS)) {
                return unitNanos;
            }
        }
        return (times[times.length - 1] - times[0]) / (times.length - 1) > MAX_STEP_SECONDS ? NO_UNIT : SECONDS;
    }

    /** The unit of delays, in nanoseconds. */
    static long ofDelays(double[] delays) {
        double median = Arrays.stream(delays)
                .sorted()
                .skip(delays.length / 2)
                .findFirst()
                .orElse(0);
        // 0.6 may be a satellite in seconds or a cable in milliseconds, and 20000 is likely to be microseconds.
        if (median < 0.2) {
            return SECONDS;
        }
        return median >= 2 && median < 2000 ? MILLIS : NO_UNIT;
    }

    /** Whether times that should be milliseconds would make so short or dense a trace that they must be seconds. */
    static boolean arePlainlySeconds(double first, double last, int rows) {
        double span = last - first;
        double step = span / Math.max(1, rows - 1);
        boolean isShort = span < 1000 || (step < 0.5 && span < 10_000);
        return span > 0 && step <= MAX_STEP_SECONDS && (isShort || isEpochSecond(first));
    }

    private static boolean isEpochSecond(double number) {
        return number >= FIRST_EPOCH_SECOND && number < LAST_EPOCH_SECOND;
    }
}
