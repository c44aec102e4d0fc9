package dev.backblast.internal.report.format;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.BotSummary;
import dev.backblast.internal.report.GroupResults;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.RunInfo;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.report.Timeline;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report as JSON. Fields may be added within a format, but none is renamed or removed. */
public final class JsonReport {
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 64 << 20;
    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .disableHtmlEscaping()
            .serializeNulls()
            .setPrettyPrinting()
            .create();

    /** The exact sums behind the metrics. Only {@code merge} reads these. */
    private record Raw(
            Map<String, RawGroup> groups,
            Measurements.Encoded generator,
            Map<String, Long> failures,
            List<Measurements.Encoded> slots,
            long slotSeconds,
            double seconds) {}

    private record RawGroup(Measurements.Encoded total, Map<String, GroupResults.Range> ranges) {}

    /** The part of a report that the rest can be worked out from. */
    private record Stored(
            RunInfo run,
            List<BotSummary> worstBots,
            @Nullable Correction correction,
            Raw raw) {}

    private JsonReport() {}

    static String render(Report report) {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("seed", report.run().seed());
        json.addProperty("verdict", report.verdict().name().toLowerCase(Locale.ROOT));
        json.addProperty("judged", report.run().complete());
        json.add("metrics", metrics(report.metrics()));
        JsonArray thresholds = new JsonArray();
        report.checks().forEach(check -> thresholds.add(check(check)));
        json.add("thresholds", thresholds);
        json.add("failures", GSON.toJsonTree(report.failures()));
        json.add("warnings", GSON.toJsonTree(report.warnings()));
        json.add("timing", metrics(report.timing()));
        json.add("limit", GSON.toJsonTree(report.limit()));
        JsonObject groups = new JsonObject();
        Results results = report.results();
        results.groups()
                .forEach((name, group) -> groups.add(name, metrics(group.total().metrics())));
        json.add("groups", groups);
        json.add("series", GSON.toJsonTree(Series.of(results.timeline())));
        Stored stored = new Stored(report.run(), results.worstBots(), results.correction(), raw(results));
        json.asMap().putAll(GSON.toJsonTree(stored).getAsJsonObject().asMap());
        return GSON.toJson(json) + "\n";
    }

    /** Reads a report back, exactly as it was measured. */
    public static Report read(Path file) {
        JsonElement json;
        try {
            json = JsonParser.parseString(TextFiles.read(file, "report", MAX_BYTES));
        } catch (JsonParseException e) {
            throw new UsageException(file + " is not valid JSON; was it cut short?", e);
        }
        if (!(json instanceof JsonObject report) || !report.has("format") || !report.has("raw")) {
            throw new UsageException(file + " is not a report that --json wrote");
        }
        if (!report.get("format").toString().equals(Integer.toString(FORMAT))) {
            throw new UsageException(
                    file + " has format " + report.get("format") + ", but this release reads format " + FORMAT);
        }
        try {
            Report restored = restore(GSON.fromJson(report, Stored.class));
            HtmlReport.render(restored); // Touches every field, so that a missing one is found here.
            return restored;
        } catch (RuntimeException e) {
            throw new UsageException(file + " is damaged: a field is missing or has the wrong form", e);
        }
    }

    /** What the page's charts are drawn from, safe to put inside a script element. */
    static String chartData(Report report) {
        JsonObject json = new JsonObject();
        json.addProperty("warmup_seconds", report.run().warmupSeconds());
        json.add("series", GSON.toJsonTree(Series.of(report.results().timeline())));
        json.add("correction", GSON.toJsonTree(report.results().correction()));
        return json.toString().replace("<", "\\u003c");
    }

    /** Nests each distribution's statistics in an object. Every value is a number, so no samples gives zero. */
    private static JsonObject metrics(Metrics metrics) {
        JsonObject json = new JsonObject();
        metrics.asMap().forEach((name, value) -> {
            String[] path = name.split("\\.", 2);
            JsonObject parent = path.length == 1
                    ? json
                    : json.asMap()
                            .computeIfAbsent(path[0], unused -> new JsonObject())
                            .getAsJsonObject();
            parent.addProperty(path[path.length - 1], Metrics.decimal(value.isNaN() ? 0 : value));
        });
        return json;
    }

    private static JsonObject check(Threshold.Check check) {
        JsonObject json = new JsonObject();
        json.addProperty("expression", check.threshold().toString());
        json.addProperty("passed", check.passed());
        json.addProperty("value", Double.isNaN(check.value()) ? null : Metrics.decimal(check.value()));
        json.addProperty("metric", check.threshold().metric());
        json.addProperty("group", check.threshold().group());
        json.addProperty("bot", check.bot());
        return json;
    }

    private static Raw raw(Results results) {
        Map<String, RawGroup> groups = new LinkedHashMap<>();
        results.groups()
                .forEach((name, group) ->
                        groups.put(name, new RawGroup(group.total().encode(), group.ranges())));
        Timeline timeline = results.timeline();
        return new Raw(
                groups,
                results.generator().encode(),
                results.failures(),
                timeline.slots().stream().map(Measurements::encode).toList(),
                timeline.slotSeconds(),
                timeline.seconds());
    }

    private static Report restore(Stored stored) {
        Raw raw = stored.raw();
        Map<String, GroupResults> groups = new LinkedHashMap<>();
        raw.groups()
                .forEach((name, group) ->
                        groups.put(name, new GroupResults(Measurements.decode(group.total()), group.ranges())));
        Timeline timeline =
                new Timeline(raw.slots().stream().map(Measurements::decode).toList(), raw.slotSeconds(), raw.seconds());
        Measurements generator = Measurements.decode(raw.generator());
        return new Report(
                stored.run(),
                new Results(groups, generator, stored.worstBots(), raw.failures(), timeline, stored.correction()),
                null);
    }
}
