package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Stats;

/** What ticks cost in real time over the last whole second, which clients are told. */
public final class TickTimes {
    private final int tickRate;
    private int cycles;
    private long workNanos;
    private long longestNanos;
    private int meanMicros;
    private int maxMicros;

    public TickTimes(int tickRate) {
        this.tickRate = tickRate;
    }

    void record(long nanos) {
        workNanos += nanos;
        longestNanos = Math.max(longestNanos, nanos);
        if (++cycles == tickRate) {
            meanMicros = micros(workNanos / cycles);
            maxMicros = micros(longestNanos);
            cycles = 0;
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
