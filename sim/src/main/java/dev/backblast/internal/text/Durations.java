package dev.backblast.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Durations as people write them: a number and its unit. */
public final class Durations {
    private static final Map<String, Long> UNIT_NANOS =
            Map.of("ms", 1_000_000L, "s", 1_000_000_000L, "m", 60_000_000_000L, "h", 3_600_000_000_000L);
    private static final Duration LONGEST = Duration.ofDays(365);

    private Durations() {}

    public static Duration parse(String text) {
        String folded = Blanks.strip(text).toLowerCase(Locale.ROOT);
        String unit = folded.endsWith("ms") ? "ms" : folded.substring(Math.max(0, folded.length() - 1));
        String number = folded.substring(0, folded.length() - unit.length()).trim();
        int point = number.indexOf('.');
        boolean isNumber = point < 0
                ? isDigits(number)
                : isDigits(number.substring(0, point)) && isDigits(number.substring(point + 1));
        Long unitNanos = UNIT_NANOS.get(unit);
        if (!isNumber || unitNanos == null) {
            throw new UsageException(
                    "'" + text + "' is not a duration; write a number and a unit, as in 250ms, 30s, 5m or 1h");
        }
        BigDecimal nanos = new BigDecimal(number).multiply(BigDecimal.valueOf(unitNanos));
        if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
            throw new UsageException("'" + text + "' is longer than a year");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** Writes a duration so that {@link #parse} reads it back. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos == 0 || nanos % 1_000_000_000L != 0) {
            return BigDecimal.valueOf(nanos, 6).stripTrailingZeros().toPlainString() + "ms";
        }
        long seconds = nanos / 1_000_000_000L;
        return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
    }

    private static boolean isDigits(String text) {
        return !text.isEmpty() && text.length() <= 9 && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
