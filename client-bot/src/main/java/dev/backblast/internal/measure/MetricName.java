package dev.backblast.internal.measure;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A metric as people write it: {@code shots_ghost}, or a distribution and a statistic of it. The statistic may be spelt as
 * k6 does, so {@code rtt_ms.p(50)}, {@code rtt_ms.med} and {@code rtt_ms.p50} have one {@link #key}.
 *
 * @param spelling the statistic as it was written, or empty
 */
public record MetricName(String base, String spelling) {
    private static final String PERCENT = "(?:100(?:\\.0{1,9})?|\\d{1,2}(?:\\.\\d{1,9})?)";
    private static final Pattern WITH_STATISTIC =
            Pattern.compile("(?i)(\\w+)\\s*[.:\\s]\\s*(count|mean|avg|med|min|max|p" + PERCENT + "|p\\s*\\(\\s*"
                    + PERCENT + "\\s*\\))");

    /** Text that does not end in a statistic is all {@code base}. */
    public static MetricName of(String text) {
        Matcher match = WITH_STATISTIC.matcher(text.strip());
        return match.matches()
                ? new MetricName(match.group(1), match.group(2).replaceAll("\\s", ""))
                : new MetricName(text.strip(), "");
    }

    /** The statistic in the spelling that {@link Distribution#statistic} takes, or empty. */
    public String statistic() {
        String word = spelling.toLowerCase(Locale.ROOT);
        if (word.startsWith("p")) {
            word = "p"
                    + new BigDecimal(word.replaceAll("[p()]", ""))
                            .stripTrailingZeros()
                            .toPlainString();
        }
        return switch (word) {
            case "avg" -> "mean";
            case "med" -> "p50";
            case "p0" -> "min";
            case "p100" -> "max";
            default -> word;
        };
    }

    /** The name under which reports store it. */
    public String key() {
        return spelling.isEmpty() ? base : base + "." + statistic();
    }

    @Override
    public String toString() {
        return spelling.isEmpty() ? base : base + "." + spelling;
    }
}
