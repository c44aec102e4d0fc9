package dev.backblast.internal.report.format;

import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Numbers;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Threshold;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The report as one page that loads nothing. Only its charts need scripts, which some CI systems block. */
final class HtmlReport {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private HtmlReport() {}

    static String render(Report report) {
        Map<String, String> slots = new HashMap<>();
        slots.put("name", Escape.markup(report.run().name()));
        slots.put(
                "caption",
                Escape.markup(Table.caption(report) + ", started "
                        + report.run().shards().get(0).startedAt()));
        slots.put("tone", report.awaitsMerge() ? "warn" : report.verdict() == Report.Status.PASSED ? "good" : "bad");
        slots.put("headline", Escape.markup(report.headline()));
        slots.put("notes", notes(report));
        slots.put("figures", figures(report.metrics()));
        slots.put("thresholds", thresholds(report) + table(Table.steps(report)));
        slots.put("groups", table(Table.groups(report)));
        slots.put("worst", table(Table.worstBots(report)));
        slots.put("distributions", table(Table.distributions(report)));
        slots.put("totals", totals(Table.totals(report)));
        slots.put("data", JsonReport.forScript(ChartData.of(report)));
        slots.put("style", resource(UPLOT + "dist/uPlot.min.css") + resource("report.css"));
        slots.put("uplot", "/*\n" + resource(UPLOT + "LICENSE") + "*/\n" + resource(UPLOT + "dist/uPlot.iife.min.js"));
        slots.put(
                "script",
                resource("charts.js") + resource("zoom.js") + resource("correction.js") + resource("report.js"));
        // One pass, so that a slot's name inside users' text stays text.
        return SLOT.matcher(resource("report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private static String notes(Report report) {
        StringBuilder html = new StringBuilder();
        Limit limit = report.limit();
        if (limit != null) {
            html.append(element("p", limit.largestHeld() > 0 ? "note good" : "note bad", limit.describe()));
        }
        report.failures().forEach(failure -> html.append(element("p", "note bad", failure)));
        report.warnings().forEach(warning -> html.append(element("p", "note warn", warning)));
        return html.toString();
    }

    private static String figures(Metrics metrics) {
        return figure("Bots connected", metrics.get("bots_connected"), "")
                + figure("Round trip, p99", metrics.get("rtt_ms.p99"), "ms")
                + figure("Inputs starved", metrics.get("input_starved_pct"), "%")
                + figure("Others over 0.5 m off", metrics.get("view_off_pct"), "%")
                + figure(
                        "Ghost shots", metrics.get("shots_ghost"), "of " + Numbers.brief(metrics.get("shots_animated")))
                + figure("Down, per bot", metrics.get("down_bytes_per_s"), "B/s");
    }

    private static String figure(String label, double value, String unit) {
        return "<div>" + element("dt", "", label) + "<dd>" + Numbers.brief(value) + element("small", "", unit)
                + "</dd></div>";
    }

    /** A card for each threshold, broken ones first, into which the script draws its chart. */
    private static String thresholds(Report report) {
        List<Threshold.Check> checks = report.checks();
        String cards = IntStream.range(0, checks.size())
                .boxed()
                .sorted(Comparator.comparing(index -> checks.get(index).passed()))
                .map(index -> threshold(index, checks.get(index), report))
                .collect(Collectors.joining());
        return cards.isEmpty() ? "" : "<section><h2>Thresholds</h2><div class=\"grid\">" + cards + "</div></section>\n";
    }

    private static String threshold(int index, Threshold.Check check, Report report) {
        return "<div class=\"card threshold" + (check.passed() ? "" : " broken") + "\" id=\"threshold-" + index
                + "\"><h3>"
                + (check.passed() ? element("span", "mark good", Table.PASS) : element("span", "mark bad", Table.FAIL))
                + " " + element("span", "", check.threshold().toString()) + "</h3>"
                + element("p", "measured", "Measured: " + check.measured())
                + report.breach(check)
                        .map(breach -> element("p", "breach", breach.describe()))
                        .orElse("")
                + "</div>\n";
    }

    private static String totals(Table table) {
        return table.rows().stream()
                .map(row -> "<div>" + element("dt", "", row.get(0)) + element("dd", "", row.get(1)) + "</div>")
                .collect(Collectors.joining(
                        "",
                        "<section>" + element("h2", "", table.title()) + "<div class=\"card\"><dl class=\"totals\">",
                        "</dl></div></section>\n"));
    }

    private static String table(Table table) {
        if (table.rows().isEmpty()) {
            return "";
        }
        StringBuilder html = new StringBuilder("<section>" + element("h2", "", table.title()));
        html.append("<div class=\"card\"><table class=\"rows\">").append(row("th", table.header(), table));
        table.rows().forEach(cells -> html.append(row("td", cells, table)));
        return html + "</table></div></section>\n";
    }

    private static String row(String tag, List<String> cells, Table table) {
        StringJoiner html = new StringJoiner("", "<tr>", "</tr>\n").setEmptyValue("");
        for (int i = 0; i < cells.size(); i++) {
            String style = i < table.textColumns() ? "" : "number";
            if (i == 0 && (cells.get(i).equals(Table.PASS) || cells.get(i).equals(Table.FAIL))) {
                style = cells.get(i).equals(Table.PASS) ? "mark good" : "mark bad";
            }
            // A narrow screen has no room for the header, so each figure carries its label.
            html.add("<" + tag + " class=\"" + style + "\" data-label=\""
                    + Escape.markup(table.header().get(i)) + "\">" + Escape.markup(cells.get(i)) + "</" + tag + ">");
        }
        return html.toString();
    }

    private static String element(String tag, String style, String text) {
        return "<" + tag + (style.isEmpty() ? "" : " class=\"" + style + "\"") + ">" + Escape.markup(text) + "</" + tag
                + ">";
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
