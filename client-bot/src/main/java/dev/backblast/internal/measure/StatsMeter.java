package dev.backblast.internal.measure;

import dev.backblast.internal.message.Stats;

/** Turns the server's cumulative counters for one player into what each of its reports adds. */
final class StatsMeter {
    private final double tickMillis;
    private final Stats seen = new Stats();

    StatsMeter(int tickRate) {
        tickMillis = 1000.0 / tickRate;
    }

    /** A report covers about a second, and counts if most of that was measured. */
    void measure(Stats stats, Recorder recorder) {
        long ticks = stats.ticks - seen.ticks;
        if (ticks <= 0) {
            return; // Reordered on the way.
        }
        recorder.file(recorder.nowNanos() - (long) (ticks * tickMillis * 1e6 / 2), into -> {
            into.stepped(Math.max(0, stats.steps - seen.steps), ticks);
            into.count(Count.SERVER_TICKS, ticks);
            into.count(Count.STARVED_TICKS, Math.max(0, stats.starvedTicks - seen.starvedTicks));
            for (int bin = 0; bin < Stats.BINS; bin++) {
                into.record(Spread.INPUT_WAIT_MS, bin * tickMillis, stats.inputsByWait[bin] - seen.inputsByWait[bin]);
                into.record(Spread.BUFFER_DEPTH_MS, bin * tickMillis, stats.ticksByDepth[bin] - seen.ticksByDepth[bin]);
            }
            if (stats.tickMaxMicros > 0) {
                into.record(Spread.SERVER_TICK_MS, stats.tickMeanMicros / 1e3, 1);
                into.record(Spread.SERVER_SLOWEST_TICK_MS, stats.tickMaxMicros / 1e3, 1);
            }
        });
        seen.ticks = stats.ticks;
        seen.steps = stats.steps;
        seen.starvedTicks = stats.starvedTicks;
        System.arraycopy(stats.inputsByWait, 0, seen.inputsByWait, 0, Stats.BINS);
        System.arraycopy(stats.ticksByDepth, 0, seen.ticksByDepth, 0, Stats.BINS);
    }
}
