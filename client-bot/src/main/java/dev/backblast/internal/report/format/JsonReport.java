package dev.backblast.internal.report.format;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The report as JSON. Fields may be added within a format, but none is renamed or removed. */
public final class JsonReport {
    static final int FORMAT = 1;

    /** Several times what 64 groups make of 64 distributions of their own. */
    private static final int MAX_BYTES = 256 << 20;

    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .disableHtmlEscaping()
            .serializeNulls()
            .setPrettyPrinting()
            .create();

    private JsonReport() {}

    static String render(Report report) {
        Map<String, JsonObject> groups = new LinkedHashMap<>();
        report.results()
                .groups()
                .forEach((name, group) -> groups.put(name, metrics(group.total().metrics())));
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("seed", report.run().seed());
        json.addProperty("verdict", report.verdict().name().toLowerCase(Locale.ROOT));
        json.addProperty("judged", report.run().complete());
        json.add("metrics", metrics(report.metrics()));
        json.add(
                "thresholds",
                GSON.toJsonTree(report.checks().stream()
                        .map(check -> check(check, report))
                        .toList()));
        json.add("failures", GSON.toJsonTree(report.failures()));
        json.add("warnings", GSON.toJsonTree(report.warnings()));
        json.add("timing", metrics(report.timing()));
        json.add("groups", GSON.toJsonTree(groups));
        json.add("series", GSON.toJsonTree(Series.of(report.results().timeline())));
        GSON.toJsonTree(StoredReport.of(report)).getAsJsonObject().asMap().forEach(json::add);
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
        if (!(json instanceof JsonObject report) || (!report.has("run") && !report.has("raw"))) {
            throw new UsageException(file + " is not a report that --json wrote");
        }
        if (report.has("format") && !report.get("format").equals(new JsonPrimitive(FORMAT))) {
            throw new UsageException(
                    file + " has format " + report.get("format") + ", but this release reads format " + FORMAT);
        }
        try {
            JsonShape.require(report, StoredReport.class, "");
            return GSON.fromJson(report, StoredReport.class).restore();
        } catch (IllegalArgumentException | JsonParseException e) {
            throw new UsageException(file + " is damaged: " + e.getMessage(), e);
        }
    }

    /** JSON on one line, safe to put inside a script element. */
    static String forScript(Object data) {
        return GSON.toJsonTree(data).toString().replace("<", "\\u003c");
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

    private static JsonObject check(Threshold.Check check, Report report) {
        JsonObject json = new JsonObject();
        json.addProperty("expression", check.threshold().toString());
        json.addProperty("passed", check.passed());
        json.addProperty("value", Double.isNaN(check.value()) ? null : Metrics.decimal(check.value()));
        json.addProperty("metric", check.threshold().metric().key());
        json.addProperty("group", check.threshold().group());
        json.addProperty("bot", check.bot());
        json.add("breach", GSON.toJsonTree(report.breach(check).orElse(null)));
        return json;
    }
}
