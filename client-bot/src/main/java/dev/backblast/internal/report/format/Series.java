package dev.backblast.internal.report.format;

import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.Timeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A timeline as columns of numbers, for charts. */
final class Series {
    private static final List<String> METRICS = List.of(
            "rtt_ms.p50",
            "rtt_ms.p99",
            "buffer_depth_ms.mean",
            "buffer_depth_ms.p99",
            "input_wait_ms.mean",
            "input_starved_pct",
            "extrapolated_pct",
            "glitch_pct",
            "frozen_pct",
            "view_off_pct",
            "view_error_m.p99",
            "self_error_m.p99",
            "entity_error_m.p50",
            "entity_error_m.p99",
            "entity_snaps",
            "shot_visible_ms.p50",
            "shot_visible_ms.p99",
            "event_late_ms.p99",
            "event_late_ms.max",
            "correction_m.mean",
            "correction_m.max",
            "shots_ghost",
            "shots_clamped",
            "down_bytes_per_s",
            "up_bytes_per_s",
            "server_tick_ms.mean",
            "server_slowest_tick_ms.max",
            "generator_late_ms.p99");

    private Series() {}

    /** A value for each slot, or null where it had no samples. {@code seconds} holds the slots' ends. */
    static Map<String, List<@Nullable BigDecimal>> of(Timeline timeline) {
        Map<String, List<@Nullable BigDecimal>> columns = new LinkedHashMap<>();
        List<Measurements> slots = timeline.slots();
        for (int i = 0; i < slots.size(); i++) {
            Measurements slot = slots.get(i);
            double startSeconds = timeline.startSeconds(i);
            double endSeconds = timeline.endSeconds(i);
            Metrics metrics = slot.allMetrics();
            append(columns, "seconds", endSeconds);
            append(columns, "bots", Math.rint(slot.botSeconds() / (endSeconds - startSeconds)));
            append(columns, "snapshots_per_s", metrics.get("snapshots_per_s"));
            append(columns, "rollbacks_per_s", metrics.get("rollbacks") / (endSeconds - startSeconds));
            METRICS.forEach(name -> append(columns, name, metrics.get(name)));
        }
        return columns;
    }

    private static void append(Map<String, List<@Nullable BigDecimal>> columns, String name, double value) {
        columns.computeIfAbsent(name, unused -> new ArrayList<>()).add(point(value));
    }

    static @Nullable BigDecimal point(double value) {
        return Double.isFinite(value) ? Metrics.decimal(value) : null;
    }
}
