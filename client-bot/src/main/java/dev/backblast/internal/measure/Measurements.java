package dev.backblast.internal.measure;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What one bot has observed, or the sum of many. Sums are exact and the same in any order. One thread owns it.
 *
 * <p>A new metric takes a {@link Count} or a {@link Spread}, a meter that feeds it, and a line in
 * {@link #metrics}. Thresholds, merging and the reports then know it.
 */
public final class Measurements {

    /** The form in which reports store measurements, so that they can be added up later. */
    public record Encoded(
            Map<String, Long> counts,
            Map<String, Long> scores,
            Map<String, Distribution.Encoded> distributions,
            double mostStepsPerTick) {}

    /** Marks a behaviour's own distribution among the stored ones. */
    private static final String OWN = "own:";

    private static final Set<String> BUILT_IN =
            Set.copyOf(new Measurements().allMetrics().bases());

    private final long[] counts = new long[Count.values().length];
    private final Map<Spread, Distribution> spreads = new EnumMap<>(Spread.class);
    private final Map<String, Long> scores = new TreeMap<>();

    /** The behaviours' own distributions. Their counters are kept with the scores. */
    private final Map<String, Distribution> tallied = new TreeMap<>();

    private long ownSteps;
    private long ownTicks;
    private double mostStepsPerTickOfOthers = -1;

    public void count(Count count, long amount) {
        counts[count.slot()] += amount;
    }

    public void record(Spread spread, double value, long times) {
        get(spread).record(value, times);
    }

    public void scored(String name, long points) {
        scores.merge(name, points, Long::sum);
    }

    Distribution own(String name) {
        return tallied.computeIfAbsent(name, unused -> new Distribution());
    }

    /** One bot was given so many movement steps in so many ticks. */
    void stepped(long steps, long ticks) {
        ownSteps += steps;
        ownTicks += ticks;
    }

    public double get(Count count) {
        return (double) counts[count.slot()];
    }

    /** The time for which bots were measured, summed over them. */
    public double botSeconds() {
        return get(Count.BOT_MICROS) / 1e6;
    }

    /** Forgets all that was measured, except who got in and who was dropped. */
    public void clear() {
        for (Count count : Count.values()) {
            if (count != Count.BOTS_CONNECTED && count != Count.BOTS_DROPPED) {
                counts[count.slot()] = 0;
            }
        }
        spreads.clear();
        tallied.replaceAll((name, samples) -> new Distribution());
        scores.replaceAll((name, points) -> 0L);
        ownSteps = 0;
        ownTicks = 0;
        mostStepsPerTickOfOthers = -1;
    }

    /** Adds other bots' measurements to these. */
    public void add(Measurements other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
        other.spreads.forEach((spread, samples) -> get(spread).add(samples));
        other.tallied.forEach((name, samples) -> own(name).add(samples));
        other.scores.forEach(this::scored);
        mostStepsPerTickOfOthers = Math.max(mostStepsPerTickOfOthers, other.mostStepsPerTick());
    }

    /** What the players experienced. */
    public Metrics metrics() {
        Metrics metrics = new Metrics();
        metrics.putCount("bots_connected", get(Count.BOTS_CONNECTED));
        metrics.putCount("bots_dropped", get(Count.BOTS_DROPPED));
        metrics.putCount("bots_dismissed", get(Count.BOTS_DISMISSED));
        metrics.put("rtt_ms", get(Spread.RTT_MS));
        metrics.put("input_wait_ms", get(Spread.INPUT_WAIT_MS));
        metrics.put("buffer_depth_ms", get(Spread.BUFFER_DEPTH_MS));
        metrics.put("input_starved_pct", 100 * get(Count.STARVED_TICKS) / get(Count.SERVER_TICKS));
        metrics.put("steps_per_tick", mostStepsPerTick() < 0 ? Double.NaN : mostStepsPerTick());
        metrics.putCount("rollbacks", (double) get(Spread.CORRECTION_M).count());
        metrics.putCount("mismatches", get(Count.MISMATCHES));
        metrics.putCount("snaps", get(Count.SNAPS));
        metrics.put("correction_m", get(Spread.CORRECTION_M));
        metrics.put("extrapolated_pct", 100 * get(Count.EXTRAPOLATED_FRAMES) / get(Count.OTHERS_FRAMES));
        metrics.put("glitch_pct", 100 * get(Count.GLITCHED_FRAMES) / get(Count.FRAMES));
        metrics.put("frozen_pct", 100 * get(Count.FROZEN_FRAMES) / get(Count.OTHERS_FRAMES));
        metrics.put("view_error_m", get(Spread.VIEW_ERROR_M));
        metrics.put(
                "view_off_pct",
                100 * get(Count.VIEWS_OFF) / get(Spread.VIEW_ERROR_M).count());
        metrics.put("self_error_m", get(Spread.SELF_ERROR_M));
        metrics.put("entity_error_m", get(Spread.ENTITY_ERROR_M));
        metrics.putCount("entity_snaps", get(Count.ENTITY_SNAPS));
        metrics.put(
                "entity_snaps_per_min",
                get(Spread.ENTITY_ERROR_M).count() == 0 ? Double.NaN : 60 * get(Count.ENTITY_SNAPS) / botSeconds());
        metrics.put("shot_visible_ms", get(Spread.SHOT_VISIBLE_MS));
        metrics.put("event_late_ms", get(Spread.EVENT_LATE_MS));
        metrics.putCount(
                "shots_animated",
                get(Count.SHOTS_SPAWNED) + get(Count.SHOTS_VOID) + get(Count.SHOTS_GHOST) + get(Count.SHOTS_UNSETTLED));
        metrics.putCount("shots_spawned", get(Count.SHOTS_SPAWNED));
        metrics.putCount("shots_void", get(Count.SHOTS_VOID));
        metrics.putCount("shots_ghost", get(Count.SHOTS_GHOST));
        metrics.putCount("shots_unsettled", get(Count.SHOTS_UNSETTLED));
        metrics.putCount("shots_unasked", get(Count.SHOTS_UNASKED));
        metrics.putCount("shots_clamped", get(Count.SHOTS_CLAMPED));
        metrics.put("snapshots_per_s", get(Count.SNAPSHOTS) / botSeconds());
        metrics.put("down_bytes_per_s", get(Count.DOWN_BYTES) / botSeconds());
        metrics.put("up_bytes_per_s", get(Count.UP_BYTES) / botSeconds());
        scores.forEach((name, points) -> metrics.putCount(isBuiltIn(name) ? "score_" + name : name, (double) points));
        tallied.forEach(metrics::put);
        return metrics;
    }

    /** Whether a game's score has the name of one of our metrics, and so is reported as {@code score_NAME}. */
    public static boolean isBuiltIn(String name) {
        return BUILT_IN.contains(name);
    }

    /**
     * How the machines kept up: the server's mean and slowest tick of each second, as told to each bot, and the
     * generator's lateness. These depend on the wall clock, so they stand apart from {@link #metrics}.
     */
    public Metrics timing() {
        Metrics metrics = new Metrics();
        metrics.put("server_tick_ms", get(Spread.SERVER_TICK_MS));
        metrics.put("server_slowest_tick_ms", get(Spread.SERVER_SLOWEST_TICK_MS));
        metrics.put("generator_late_ms", get(Spread.GENERATOR_LATE_MS));
        metrics.putCount("generator_missed_ticks", get(Count.GENERATOR_MISSED_TICKS));
        metrics.put("generator_missed_pct", 100 * get(Count.GENERATOR_MISSED_MICROS) / get(Count.BOT_MICROS));
        return metrics;
    }

    /** All that a threshold may name. */
    public Metrics allMetrics() {
        return metrics().and(timing());
    }

    public Encoded encode() {
        Map<String, Long> named = new LinkedHashMap<>();
        for (Count count : Count.values()) {
            named.put(key(count), counts[count.slot()]);
        }
        Map<String, Distribution.Encoded> distributions = new LinkedHashMap<>();
        for (Spread spread : Spread.values()) {
            distributions.put(key(spread), get(spread).encode());
        }
        tallied.forEach((name, samples) -> distributions.put(OWN + name, samples.encode()));
        return new Encoded(named, new TreeMap<>(scores), distributions, mostStepsPerTick());
    }

    /** What an older release did not measure counts as nothing. */
    public static Measurements decode(Encoded encoded) {
        Measurements decoded = new Measurements();
        for (Count count : Count.values()) {
            decoded.count(count, encoded.counts().getOrDefault(key(count), 0L));
        }
        for (Spread spread : Spread.values()) {
            Distribution.Encoded distribution = encoded.distributions().get(key(spread));
            if (distribution != null) {
                decoded.spreads.put(spread, Distribution.decode(distribution));
            }
        }
        encoded.distributions().forEach((key, samples) -> {
            if (key.startsWith(OWN)) {
                decoded.tallied.put(key.substring(OWN.length()), Distribution.decode(samples));
            }
        });
        decoded.scores.putAll(encoded.scores());
        decoded.mostStepsPerTickOfOthers = encoded.mostStepsPerTick();
        return decoded;
    }

    /** Negative until a server has reported. */
    private double mostStepsPerTick() {
        return Math.max(mostStepsPerTickOfOthers, ownTicks == 0 ? -1 : (double) ownSteps / ownTicks);
    }

    private Distribution get(Spread spread) {
        return spreads.computeIfAbsent(spread, unused -> new Distribution());
    }

    private static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
