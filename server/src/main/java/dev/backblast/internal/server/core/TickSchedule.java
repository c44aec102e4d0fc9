package dev.backblast.internal.server.core;

import dev.backblast.internal.sim.Ticks;

/** When ticks are due. Times come from the tick count, never from adding periods, so nothing drifts. */
final class TickSchedule {
    private final int tickRate;
    private final int maxCatchUp;
    private final long startNanos;
    private long passed;

    TickSchedule(int tickRate, long startNanos) {
        this.tickRate = tickRate;
        this.maxCatchUp = tickRate / 4;
        this.startNanos = startNanos;
    }

    long nextNanos() {
        return startNanos + Ticks.toNanos(passed + 1, tickRate);
    }

    /** Gives up the due ticks beyond a quarter of a second's worth, and returns how many those were. */
    long skipBacklog(long nowNanos) {
        long skipped = Math.max(0, (nowNanos - nextNanos()) / Ticks.toNanos(1, tickRate) + 1 - maxCatchUp);
        passed += skipped;
        return skipped;
    }

    /** Takes one tick, if one is due. */
    boolean takeTick(long nowNanos) {
        boolean due = nowNanos - nextNanos() >= 0;
        if (due) {
            passed++;
        }
        return due;
    }
}
