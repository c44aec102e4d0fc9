package dev.backblast.internal.measure;

import dev.backblast.internal.text.Names;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a name that is no metric. A hint mends the spelling, and never changes which statistic was asked for. */
final class MetricHints {
    private static final String STATISTICS = "min, max, mean (or avg), med, count, or any percentile, as in ";

    /** Splits {@code rtt.p95}, and also {@code rtt_p95}, {@code rttp95} and {@code rtt_max}. */
    private static final Pattern PARTS = Pattern.compile(
            "(?is)(\\w+?)(?:[.:\\s]+|_?(?=p?\\(?\\d[^a-z]*$)|_(?=(?:min|max|mean|avg|med|count)$))(.*)");

    private static final Pattern PERCENT =
            Pattern.compile("\\D*(\\d{1,2}|99(?=9))(?:(?:[.,_]|(?<=99)(?=9))(\\d{1,9}))?\\D*");

    private MetricHints() {}

    static String explain(String name, Collection<String> bases, Predicate<String> isDistribution) {
        String unknown = "unknown metric '" + name + "'";
        Matcher parts = PARTS.matcher(name);
        boolean split = parts.matches();
        String base = split ? parts.group(1) : name;
        String asked = split ? parts.group(2) : "";
        String meant = Names.likely(base, bases).orElse(null);
        if (meant == null) {
            return unknown + "; the metrics are " + String.join(", ", bases);
        } else if (!isDistribution.test(meant)) {
            return unknown
                    + (asked.isEmpty()
                            ? "; did you mean '" + meant + "'?"
                            : "; '" + meant + "' is a single number, and takes no statistic");
        }
        return statistic(meant, asked)
                .map(mended -> unknown + "; did you mean '" + mended + "'?")
                .orElse((meant.equals(name) ? "" : unknown + "; ") + "'" + meant
                        + "' is a distribution, so add a dot and one of " + STATISTICS + meant
                        + (asked.isEmpty() ? ".p99" : ".pN with N from 0 to 100"));
    }

    private static Optional<String> statistic(String base, String asked) {
        if (!MetricName.of(base + "." + asked).spelling().isEmpty()) {
            return Optional.of(base + "." + asked);
        }
        Matcher percent = PERCENT.matcher(asked);
        if (percent.matches()) {
            return Optional.of(
                    base + ".p" + percent.group(1) + (percent.group(2) == null ? "" : "." + percent.group(2)));
        }
        return Optional.ofNullable(Map.of("median", "med", "average", "avg", "minimum", "min", "maximum", "max")
                        .get(asked))
                .map(word -> base + "." + word);
    }
}
