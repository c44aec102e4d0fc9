package dev.backblast.internal.link;

import static dev.backblast.internal.link.CsvHeader.MICROS;
import static dev.backblast.internal.link.CsvHeader.MILLIS;
import static dev.backblast.internal.link.CsvHeader.SECONDS;

import dev.backblast.internal.text.UsageException;
import java.util.Arrays;

/** Tells a column's unit from its numbers, where only one unit makes sense. Anything else is the user's to say. */
final class CsvUnits {
    /** Seconds since 1970 lie between these from 2001 to 2096. */
    private static final double FIRST_EPOCH_SECOND = 1e9;

    private static final double LAST_EPOCH_SECOND = 4e9;
    /** People probe a link at least this often in seconds, and hardly ever this often in milliseconds. */
    private static final double MAX_STEP_SECONDS = 5;

    private CsvUnits() {}

    /** The unit of times, in nanoseconds. It is of no matter when there are no numbers, as with ISO times. */
    static long ofTimes(double[] times, String name, TraceLine header) {
        if (times.length < 2) {
            return SECONDS;
        }
        for (long unitNanos : new long[] {SECONDS, MILLIS, MICROS, 1}) {
            if (isEpochSecond(times[0] * unitNanos / SECONDS)) {
                return unitNanos;
            }
        }
        if ((times[times.length - 1] - times[0]) / (times.length - 1) > MAX_STEP_SECONDS) {
            throw unclear(name, header);
        }
        return SECONDS;
    }

    /** The unit of delays, in nanoseconds. */
    static long ofDelays(double[] delays, String name, TraceLine header) {
        double median = Arrays.stream(delays)
                .sorted()
                .skip(delays.length / 2)
                .findFirst()
                .orElse(0);
        // 0.6 may be a satellite in seconds or a cable in milliseconds, and 20000 is likely to be microseconds.
        if (median < 0.2) {
            return SECONDS;
        }
        if (median >= 2 && median < 2000) {
            return MILLIS;
        }
        throw unclear(name, header);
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

    private static UsageException unclear(String name, TraceLine header) {
        return header.mistake(
                "the unit of '%1$s' is not plain from its numbers; name the column %1$s_s, %1$s_ms or %1$s_us"
                        .formatted(name));
    }
}
