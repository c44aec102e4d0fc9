package dev.backblast.internal.report;

import dev.backblast.internal.measure.Count;
import dev.backblast.internal.measure.MetricName;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a metric: {@code rtt_ms.p99<150} over all bots, {@code rtt_ms.p99{group:mobile}<150} over a group, or
 * {@code glitch_pct{worst}<1} for each bot alone.
 */
public record Threshold(MetricName metric, @Nullable String group, boolean worst, String comparison, BigDecimal limit) {
    /** Far more than a metric, a group and a number take, and short enough for the pattern to refuse quickly. */
    private static final int MAX_LENGTH = 400;

    /** The statistic may also follow the scope, as it does in k6. */
    private static final Pattern SYNTAX =
            Pattern.compile("(?<metric>[^{<>=!]+)(?:\\{(?<scope>.*)}[.:\\s]*(?<statistic>[^{}<>=!]*))?"
                    + "(?<comparison><=|>=|===?|!=|<|>)\\s*(?<limit>-?(?:\\d{1,15}(?:\\.\\d{1,15})?|\\.\\d{1,15}))");

    private static final Pattern SCOPE = Pattern.compile("(?i)(worst)|(worst\\s*,\\s*)?group\\s*[:=]\\s*(.+)");

    /**
     * A threshold's outcome.
     *
     * @param value what was measured, or NaN when there were no samples
     * @param bot for a worst-bot threshold, whose value that is
     */
    public record Check(
            Threshold threshold, double value, @Nullable String bot) {
        public boolean passed() {
            return !Double.isNaN(value) && threshold.allows(value);
        }

        /** What it found, in words. */
        public String measured() {
            String whose = bot == null ? "" : " (" + bot + ")";
            return Double.isNaN(value) ? "no samples" : Metrics.decimal(value).toPlainString() + whose;
        }
    }

    /** Empty for {@code none}, which asks for nothing but takes the place of the built-in thresholds. */
    public static Optional<Threshold> parseOrNone(String text) {
        return text.strip().equalsIgnoreCase("none") ? Optional.empty() : Optional.of(parse(text));
    }

    public static Threshold parse(String text) {
        Matcher match = SYNTAX.matcher(text.strip());
        if (text.strip().length() > MAX_LENGTH || !match.matches()) {
            throw new UsageException("'" + text + "' is not a threshold; write a metric, one of < <= == != >= >, and"
                    + " a number with no unit, as in rtt_ms.p99<150");
        }
        String group = null;
        boolean worst = false;
        String metric = match.group("metric").strip();
        if (match.group("scope") != null) {
            metric += match.group("statistic").isBlank() ? "" : "." + match.group("statistic");
            Matcher scope = SCOPE.matcher(match.group("scope").strip());
            if (!scope.matches()) {
                throw new UsageException("in '" + text + "', write {group:NAME}, {worst} or {worst,group:NAME}");
            }
            group = scope.group(3);
            worst = scope.group(1) != null || scope.group(2) != null;
        }
        String comparison = match.group("comparison").replace("===", "==");
        if (worst && comparison.equals("!=")) {
            throw new UsageException("in '" + text + "', != does not say which bot is the worst");
        }
        return new Threshold(MetricName.of(metric), group, worst, comparison, new BigDecimal(match.group("limit")));
    }

    /** This threshold, for one group only. */
    public Threshold within(String groupName) {
        if (group != null && !group.equals(groupName)) {
            throw new UsageException("'" + this + "' names another group; move it to the top of the file");
        }
        return new Threshold(metric, groupName, worst, comparison, limit);
    }

    /** Refuses a metric or a group that the run will not have, with the nearest name. */
    public Threshold requireKnown(Metrics metrics, Collection<String> groups) {
        metrics.get(metric.toString());
        if (group != null && !groups.contains(group)) {
            throw new UsageException(Names.unknown("group", group, groups));
        }
        return this;
    }

    /** Judges the bots that it is about. */
    Check check(GroupResults scope) {
        if (group != null
                && scope.total().get(Count.BOTS_CONNECTED) == 0
                && !metric.key().startsWith("bots_")) {
            return new Check(this, Double.NaN, null); // Its counts are zero only because nobody played.
        }
        if (!worst) {
            return new Check(this, scope.total().allMetrics().valueOrNaN(metric), null);
        }
        GroupResults.Range range = scope.ranges().get(metric.key());
        if (range == null) {
            return new Check(this, Double.NaN, null);
        }
        Check lowest = new Check(this, range.min(), range.minBot());
        return comparison.startsWith(">") || (comparison.equals("==") && !lowest.passed())
                ? lowest
                : new Check(this, range.max(), range.maxBot());
    }

    boolean allows(double value) {
        double bound = limit.doubleValue();
        return switch (comparison) {
            case "<" -> value < bound;
            case "<=" -> value <= bound;
            case "==" -> value == bound;
            case "!=" -> value != bound;
            case ">=" -> value >= bound;
            default -> value > bound;
        };
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        StringJoiner scope = new StringJoiner(",", "{", "}").setEmptyValue("");
        if (worst) {
            scope.add("worst");
        }
        if (group != null) {
            scope.add("group:" + group);
        }
        return metric.toString() + scope + comparison + limit.toPlainString();
    }
}
