package dev.backblast.internal.measure;

import dev.backblast.internal.sim.Ticks;

/** The load generator's watch on itself: how late it woke its bots, and how many of their ticks that cost. */
public final class Lateness {
    /** Of the bots woken within this time, the latest makes one sample. */
    private static final long SAMPLE_NANOS = 1_000_000;

    private final Recorder recorder;
    private long worstNanos = -1;

    public Lateness(Recorder recorder) {
        this.recorder = recorder;
    }

    public void woke(long nowNanos, long lateNanos, int tickRate) {
        if (worstNanos < 0 || nowNanos - recorder.nowNanos() >= SAMPLE_NANOS) {
            if (worstNanos >= 0) {
                recorder.record(Spread.GENERATOR_LATE_MS, worstNanos / 1e6);
            }
            recorder.setTime(nowNanos);
            worstNanos = 0;
        }
        worstNanos = Math.max(worstNanos, lateNanos);
        long missedTicks = lateNanos / Ticks.toNanos(1, tickRate);
        if (missedTicks > 0) {
            recorder.count(Count.GENERATOR_MISSED_TICKS, missedTicks);
            recorder.count(Count.GENERATOR_MISSED_MICROS, Ticks.toNanos(missedTicks, tickRate) / 1000);
        }
    }
}
