package dev.backblast.internal.report.format;

import static java.util.Map.entry;

import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.report.BotSummary;
import dev.backblast.internal.report.Coverage;
import dev.backblast.internal.report.GroupResults;
import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.RunInfo;
import dev.backblast.internal.report.Timeline;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a JSON report from which the rest can be worked out again. */
record StoredReport(
        int format,
        @Nullable Limit limit,
        RunInfo run,
        List<BotSummary> worstBots,
        @Nullable Correction correction,
        Raw raw) {
    /** The fields that may be null, and those that an earlier release did not write. */
    static final Set<String> OPTIONAL = Set.of(
            "limit",
            "correction",
            "secondary",
            "notes",
            "lowest",
            "highest",
            "timeline",
            "coverage",
            "built_in_thresholds");

    // The metrics that a report may lack, each with the stored sum that it needs.
    private static final List<Map.Entry<String, String>> NOT_IN_1_0 = List.of(
            entry("bots_dismissed", "bots_dismissed"),
            entry("frozen_pct", "frozen_frames"),
            entry("view_error_m", "view_error_m"),
            entry("view_off_pct", "views_off"),
            entry("self_error_m", "self_error_m"),
            entry("shot_visible_ms", "shot_visible_ms"),
            entry("event_late_ms", "event_late_ms"),
            entry("shots_unsettled", "shots_unsettled"),
            entry("snapshots_per_s", "snapshots"));
    private static final List<Map.Entry<String, String>> NOT_IN_1_1 = List.of(
            entry("shots_clamped", "shots_clamped"),
            entry("mismatches", "mismatches"),
            entry("entity_error_m", "entity_error_m"),
            entry("entity_snaps", "entity_snaps"),
            entry("entity_snaps_per_min", "entity_snaps"));

    private static final Coverage RELEASE_1_0 =
            new Coverage(List.of("count", "mean", "p50", "p95", "p99", "max"), List.of());

    private static final Measurements.Encoded EVERY_FIELD = new Measurements().encode();

    /** The exact sums behind the metrics. */
    record Raw(
            Map<String, RawGroup> groups,
            Measurements.Encoded generator,
            Map<String, Long> failures,
            List<Measurements.Encoded> slots,
            long slotSeconds,
            double seconds,
            @Nullable Coverage coverage) {}

    record RawGroup(
            Measurements.Encoded total,
            Map<String, GroupResults.Range> ranges,
            @Nullable RawTimeline timeline) {}

    record RawTimeline(List<Measurements.Encoded> slots, long slotSeconds) {
        static RawTimeline of(Timeline timeline) {
            return new RawTimeline(
                    timeline.slots().stream().map(Measurements::encode).toList(), timeline.slotSeconds());
        }
    }

    static StoredReport of(Report report) {
        Results results = report.results();
        Map<String, RawGroup> groups = new LinkedHashMap<>();
        results.groups().forEach((name, group) -> {
            Timeline own = results.groupTimelines().get(name);
            groups.put(
                    name,
                    new RawGroup(group.total().encode(), group.ranges(), own == null ? null : RawTimeline.of(own)));
        });
        RawTimeline overall = RawTimeline.of(results.timeline());
        Raw raw = new Raw(
                groups,
                results.generator().encode(),
                results.failures(),
                overall.slots,
                overall.slotSeconds,
                results.timeline().seconds(),
                results.coverage());
        return new StoredReport(
                JsonReport.FORMAT, report.limit(), report.run(), results.worstBots(), results.correction(), raw);
    }

    /** Throws an {@link IllegalArgumentException} that names a field whose value no run could have written. */
    Report restore() {
        checkRun();
        Map<String, GroupResults> groups = new LinkedHashMap<>();
        Map<String, Timeline> timelines = new LinkedHashMap<>();
        raw.groups.forEach((name, group) -> {
            groups.put(name, new GroupResults(decode(group.total, "raw.groups." + name + ".total"), group.ranges));
            if (group.timeline != null) {
                timelines.put(name, decode(group.timeline, "raw.groups." + name + ".timeline"));
            }
        });
        for (RunInfo.GroupInfo group : run.groups()) {
            // Release 1.0 left out a group with no bots, in a game with no scores.
            if (groups.putIfAbsent(group.name(), new GroupResults()) == null && raw.coverage != null) {
                throw JsonShape.missing("raw.groups." + group.name());
            }
        }
        Timeline overall = decode(new RawTimeline(raw.slots, raw.slotSeconds), "raw");
        Coverage coverage = Objects.requireNonNullElse(raw.coverage, RELEASE_1_0);
        Results results = new Results(
                overall,
                timelines,
                coverage.without(unmeasured().map(Map.Entry::getKey).toList()));
        groups.forEach((name, group) -> results.group(name).add(group));
        results.generator().add(decode(raw.generator, "raw.generator"));
        raw.failures.forEach(results::fail);
        results.rank(worstBots);
        results.offer(correction);
        return new Report(run, results, limit);
    }

    private void checkRun() {
        JsonShape.expect(run.shardCount() >= 1 && run.shardCount() <= 10_000, "run.shard_count", "from 1 to 10,000");
        JsonShape.expect(!run.shards().isEmpty(), "run.shards", "a list of one shard or more");
        for (RunInfo.ShardInfo shard : run.shards()) {
            JsonShape.expect(
                    shard.index() >= 0 && shard.index() < run.shardCount(), "run.shards[].index", "below shard_count");
            JsonShape.expect(isInstant(shard.startedAt()), "run.shards[].started_at", "a time in ISO 8601");
            JsonShape.expect(isInstant(shard.endedAt()), "run.shards[].ended_at", "a time in ISO 8601");
        }
    }

    private Timeline decode(RawTimeline timeline, String path) {
        long seconds = timeline.slotSeconds;
        boolean fits = seconds > 0 && seconds <= Integer.MAX_VALUE;
        JsonShape.expect(fits && Long.bitCount(seconds) == 1, path + ".slot_seconds", "a power of two");
        return new Timeline(
                IntStream.range(0, timeline.slots.size())
                        .mapToObj(i -> decode(timeline.slots.get(i), path + ".slots[" + i + "]"))
                        .toList(),
                timeline.slotSeconds,
                raw.seconds);
    }

    private Measurements decode(Measurements.Encoded encoded, String path) {
        requireAll(EVERY_FIELD.counts(), encoded.counts(), path + ".counts.");
        requireAll(EVERY_FIELD.distributions(), encoded.distributions(), path + ".distributions.");
        try {
            return Measurements.decode(encoded);
        } catch (RuntimeException e) { // HdrHistogram throws many kinds at bad bytes.
            throw new IllegalArgumentException("a histogram in '" + path + ".distributions' cannot be decoded", e);
        }
    }

    private void requireAll(Map<String, ?> expected, Map<String, ?> stored, String prefix) {
        for (String field : expected.keySet()) {
            if (!stored.containsKey(field)
                    && unmeasured().noneMatch(metric -> metric.getValue().equals(field))) {
                throw JsonShape.missing(prefix + field);
            }
        }
    }

    /** A release writes every sum that it has, even for the generator. */
    private Stream<Map.Entry<String, String>> unmeasured() {
        return Stream.concat(raw.coverage == null ? NOT_IN_1_0.stream() : Stream.empty(), NOT_IN_1_1.stream())
                .filter(metric -> !raw.generator.counts().containsKey(metric.getValue())
                        && !raw.generator.distributions().containsKey(metric.getValue()));
    }

    private static boolean isInstant(String text) {
        try {
            DateTimeFormatter.ISO_INSTANT.parse(text);
            return true;
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
