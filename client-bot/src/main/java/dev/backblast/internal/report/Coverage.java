package dev.backblast.internal.report;

import dev.backblast.internal.measure.MetricName;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a run's results can be asked. Bots' own histograms are not kept, and older reports hold less than new ones.
 *
 * @param perBot what was taken of each bot: a statistic of every distribution, as {@code p99}, or of one, as {@code rtt_ms.p97}
 * @param unmeasured the metrics that a release which wrote some of the results did not have
 */
public record Coverage(List<String> perBot, List<String> unmeasured) {
    static final List<String> USUAL_STATISTICS =
            List.of("count", "mean", "min", "p50", "p90", "p95", "p99", "p99.9", "max");

    /** That of a run with these thresholds. */
    public static Coverage of(List<Threshold> thresholds) {
        Stream<String> named = thresholds.stream()
                .map(Threshold::metric)
                .filter(metric -> !metric.statistic().isEmpty() && !USUAL_STATISTICS.contains(metric.statistic()))
                .map(MetricName::key);
        return new Coverage(
                Stream.concat(USUAL_STATISTICS.stream(), named).distinct().toList(), List.of());
    }

    /** That of results whose release did not have some more metrics. */
    public Coverage without(List<String> metrics) {
        return and(new Coverage(perBot, metrics));
    }

    /** What the sum of both results can be asked. */
    Coverage and(Coverage other) {
        return new Coverage(
                perBot.stream().filter(other.perBot::contains).toList(),
                Stream.concat(unmeasured.stream(), other.unmeasured.stream())
                        .distinct()
                        .toList());
    }

    boolean hasEachBots(MetricName metric) {
        return metric.statistic().isEmpty() || perBot.contains(metric.statistic()) || perBot.contains(metric.key());
    }

    /** Refuses a threshold whose answer would be a guess. */
    void requireEnoughFor(Threshold threshold) {
        MetricName metric = threshold.metric();
        if (unmeasured.contains(metric.base())) {
            throw new UsageException("cannot judge '" + threshold
                    + "': a report is from an older release, which did not measure " + metric.base());
        } else if (threshold.worst() && !hasEachBots(metric)) {
            throw new UsageException("cannot judge '" + threshold + "': the reports do not hold each bot's "
                    + metric.key() + "; leave out 'worst', or give the threshold to the run itself, in every shard");
        }
    }
}
