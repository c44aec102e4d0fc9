package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.Ticks;

/** What ticks cost in real time over the last whole second, which clients are told. */
public final class TickTimes {
    private long startNanos;
    private int ticks;
    private long workNanos;
    private long longestNanos;
    private int meanMicros;
    private int maxMicros;

    void record(long nanos, long nowNanos) {
        startNanos = ticks++ == 0 ? nowNanos : startNanos;
        workNanos += nanos;
        longestNanos = Math.max(longestNanos, nanos);
        // By the clock, as an overloaded server takes many seconds over a second's worth of ticks.
        if (nowNanos + nanos - startNanos >= Ticks.NANOS_PER_SECOND) {
            meanMicros = micros(workNanos / ticks);
            maxMicros = micros(longestNanos);
            ticks = 0;
            workNanos = 0;
            longestNanos = 0;
        }
    }

    public void copyTo(Stats stats) {
        stats.tickMeanMicros = meanMicros;
        stats.tickMaxMicros = maxMicros;
    }

    private static int micros(long nanos) {
        return (int) Math.min(nanos / 1000, Integer.MAX_VALUE);
    }
}
