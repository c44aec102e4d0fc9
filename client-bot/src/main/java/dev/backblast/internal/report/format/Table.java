package dev.backblast.internal.report.format;

import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.BotSummary;
import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Numbers;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.RunInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Text in rows, which the terminal and the page each lay out in their own way.
 *
 * @param textColumns how many columns, from the left, hold words; the rest hold numbers
 */
record Table(String title, List<String> header, int textColumns, List<List<String>> rows) {
    static final String PASS = "pass";
    static final String FAIL = "FAIL";

    private static final List<String> SHOWN_STATISTICS = List.of("mean", "p50", "p95", "p99", "max", "count");
    private static final List<String> COMPARED = List.of(
            "bots_connected",
            "bots_dropped",
            "rtt_ms.p50",
            "rtt_ms.p99",
            "buffer_depth_ms.mean",
            "input_wait_ms.mean",
            "input_starved_pct",
            "glitch_pct",
            "view_off_pct",
            "self_error_m.p99",
            "entity_error_m.p99",
            "entity_snaps",
            "shot_visible_ms.p50",
            "event_late_ms.p99",
            "rollbacks",
            "shots_ghost",
            "down_bytes_per_s");

    static Table thresholds(Report report) {
        List<List<String>> rows = report.checks().stream()
                .map(check ->
                        List.of(check.passed() ? PASS : FAIL, check.threshold().toString(), check.measured()))
                .toList();
        return new Table("Thresholds", List.of("", "threshold", "measured"), 3, rows);
    }

    static Table breaches(Report report) {
        List<List<String>> rows = report.checks().stream()
                .flatMap(check -> report.breach(check).stream()
                        .map(breach -> List.of(check.threshold().toString(), breach.describe())))
                .toList();
        return new Table("Where they broke", List.of("threshold", "where"), 2, rows);
    }

    static Table steps(Report report) {
        Limit limit = report.limit();
        List<List<String>> rows = (limit == null ? List.<Limit.Step>of() : limit.steps())
                .stream()
                        .map(step -> List.of(
                                step.held() ? PASS : FAIL, step.bots() + " bots", String.join("; ", step.reasons())))
                        .toList();
        return new Table("Search for the limit", List.of("", "population", "what broke"), 3, rows);
    }

    static Table distributions(Report report) {
        Metrics all = shown(report);
        List<List<String>> rows = all.asMap().keySet().stream()
                .filter(name -> name.endsWith(".count"))
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .map(name -> row(List.of(name), SHOWN_STATISTICS, statistic -> all.get(name + "." + statistic)))
                .toList();
        return new Table("Distributions", concat(List.of(""), SHOWN_STATISTICS), 1, rows);
    }

    static Table totals(Report report) {
        Metrics all = shown(report);
        List<List<String>> rows = all.asMap().keySet().stream()
                .filter(name -> !name.contains("."))
                .map(name -> row(List.of(name), List.of(name), all::get))
                .toList();
        return new Table("Totals", List.of(), 1, rows);
    }

    /** A column for each group, since there are fewer groups than metrics. */
    static Table groups(Report report) {
        List<RunInfo.GroupInfo> groups = report.run().groups();
        Map<String, Metrics> metrics = new LinkedHashMap<>();
        groups.forEach(group -> metrics.put(
                group.name(), report.results().group(group.name()).total().metrics()));
        List<String> names = List.copyOf(metrics.keySet());
        List<List<String>> rows = new ArrayList<>();
        rows.add(concat(
                List.of("behavior"),
                groups.stream().map(RunInfo.GroupInfo::behavior).toList()));
        rows.add(concat(List.of("link"), groups.stream().map(Table::link).toList()));
        for (String metric : COMPARED) {
            rows.add(row(List.of(metric), metrics.values(), group -> group.get(metric)));
        }
        return new Table("Groups", concat(List.of(""), names), 1, rows);
    }

    static Table worstBots(Report report) {
        List<List<String>> rows = report.results().worstBots().stream()
                .map(bot -> row(
                        List.of(bot.name(), bot.group()),
                        BotSummary.RANKED_BY,
                        metric -> bot.metrics().getOrDefault(metric, Double.NaN)))
                .toList();
        return new Table("Worst bots", concat(List.of("bot", "group"), BotSummary.RANKED_BY), 2, rows);
    }

    /** Folds a long table into several columns of it, to be read downwards. */
    Table folded(int columns) {
        int height = (rows.size() + columns - 1) / columns;
        List<List<String>> lines = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (i < height) {
                lines.add(new ArrayList<>());
            }
            lines.get(i % height).addAll(rows.get(i));
        }
        return new Table(title, header, columns * rows.get(0).size(), lines);
    }

    /** What was run, in a line. */
    static String caption(Report report) {
        RunInfo run = report.run();
        StringJoiner parts = new StringJoiner(", ");
        parts.add(run.bots() + (run.bots() == 1 ? " bot" : " bots") + " in " + run.game());
        if (run.groups().size() == 1) {
            parts.add(run.groups().get(0).behavior())
                    .add("link " + link(run.groups().get(0)));
        }
        parts.add(Numbers.brief(report.results().timeline().seconds()) + " s of "
                + (run.command().equals("simulate") ? "virtual" : "real") + " time");
        if (run.shardCount() > 1) {
            parts.add(
                    run.complete()
                            ? run.shardCount() + " shards"
                            : "shard " + run.shards().get(0).index() + "/" + run.shardCount());
        }
        return parts.add("seed " + run.seed()).toString();
    }

    private static String link(RunInfo.GroupInfo group) {
        return group.uplink().equals(group.downlink())
                ? group.uplink()
                : group.uplink() + " up, " + group.downlink() + " down";
    }

    /** Virtual time has no timing to show. */
    private static Metrics shown(Report report) {
        return report.run().command().equals("simulate")
                ? report.metrics()
                : report.metrics().and(report.timing());
    }

    private static <T> List<String> row(List<String> labels, Collection<T> columns, ToDoubleFunction<T> value) {
        return concat(
                labels,
                columns.stream()
                        .map(column -> Numbers.brief(value.applyAsDouble(column)))
                        .toList());
    }

    private static List<String> concat(List<String> first, List<String> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}
