package dev.backblast.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: a number and its unit. */
public final class Durations {
    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(ms|s|m|h)");
    private static final Duration LONGEST = Duration.ofDays(365);

    private Durations() {}

    public static Duration parse(String text) {
        Matcher match = SYNTAX.matcher(Blanks.strip(text).toLowerCase(Locale.ROOT));
        if (!match.matches()) {
            throw new UsageException(
                    "'" + text + "' is not a duration; write a number and a unit, as in 250ms, 30s, 5m or 1h");
        }
        long unitNanos = switch (match.group(2)) {
            case "ms" -> 1_000_000L;
            case "s" -> 1_000_000_000L;
            case "m" -> 60_000_000_000L;
            default -> 3_600_000_000_000L;
        };
        BigDecimal nanos = new BigDecimal(match.group(1)).multiply(BigDecimal.valueOf(unitNanos));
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
}
