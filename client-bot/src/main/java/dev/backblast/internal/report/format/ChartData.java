package dev.backblast.internal.report.format;

import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.report.Breach;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.report.Timeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the page's script draws.
 *
 * @param series all bots together
 * @param groups empty when the report has no timeline for each
 */
record ChartData(
        double warmupSeconds,
        Map<String, List<@Nullable BigDecimal>> series,
        List<GroupSeries> groups,
        List<ThresholdChart> thresholds,
        @Nullable Correction correction) {
    record GroupSeries(String name, Map<String, List<@Nullable BigDecimal>> series) {}

    /**
     * A threshold's metric over time.
     *
     * @param seconds the slots' ends
     * @param lines first the bots that it judges, and then their groups; none if the report does not hold them
     */
    record ThresholdChart(
            BigDecimal limit,
            boolean isCount,
            Breach.@Nullable Moment moment,
            List<Double> seconds,
            List<Line> lines) {}

    /** A line for one group, or else for all bots. */
    record Line(@Nullable String group, List<@Nullable BigDecimal> values) {}

    static ChartData of(Report report) {
        Results results = report.results();
        return new ChartData(
                report.run().warmupSeconds(),
                Series.of(results.timeline()),
                results.groupTimelines().entrySet().stream()
                        .map(group -> new GroupSeries(group.getKey(), Series.of(group.getValue())))
                        .toList(),
                report.checks().stream().map(check -> chart(check, report)).toList(),
                results.correction());
    }

    private static ThresholdChart chart(Threshold.Check check, Report report) {
        Threshold threshold = check.threshold();
        Results results = report.results();
        boolean isCount = report.metrics().and(report.timing()).isCount(threshold.metric());
        String group = threshold.group();
        Timeline timeline =
                group == null ? results.timeline() : results.timeline(group).orElse(null);
        Function<Timeline, double[]> column = slots -> slots.column(threshold.metric(), isCount);
        // Release 1.0 charted neither scores nor who came and was dropped, and a flat line would deny that they
        // happened.
        if (timeline == null
                || (isCount
                        && check.value() != 0
                        && DoubleStream.of(column.apply(timeline)).allMatch(value -> value == 0))) {
            return new ThresholdChart(threshold.limit(), isCount, null, List.of(), List.of());
        }
        List<Line> lines = new ArrayList<>(List.of(line(group, column.apply(timeline))));
        results.groupTimelines().forEach((name, own) -> {
            if (group == null && own.slotSeconds() == timeline.slotSeconds()) {
                lines.add(line(name, column.apply(own)));
            }
        });
        return new ThresholdChart(
                threshold.limit(),
                isCount,
                report.breach(check).map(Breach::moment).orElse(null),
                IntStream.range(0, timeline.slots().size())
                        .mapToObj(timeline::endSeconds)
                        .toList(),
                lines);
    }

    private static Line line(@Nullable String group, double[] values) {
        List<@Nullable BigDecimal> points = new ArrayList<>();
        DoubleStream.of(values).forEach(value -> points.add(Series.point(value)));
        return new Line(group, points);
    }
}
