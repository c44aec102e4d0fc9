package dev.backblast.internal.sim;

import java.time.Duration;

/** Converts between time and ticks. */
public final class Ticks {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;

    private Ticks() {}

    /** The fewest whole ticks that last at least the duration. */
    public static int covering(Duration duration, int tickRate) {
        return Math.toIntExact((duration.toNanos() * tickRate + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND);
    }

    /** The most whole ticks that fit in the duration. */
    public static int within(Duration duration, int tickRate) {
        return Math.toIntExact(duration.toNanos() * tickRate / NANOS_PER_SECOND);
    }

    /** How long a number of ticks lasts. It is exact for centuries, so schedules built on it do not drift. */
    public static long toNanos(long ticks, int tickRate) {
        return ticks / tickRate * NANOS_PER_SECOND + ticks % tickRate * NANOS_PER_SECOND / tickRate;
    }

    /** Whether something that happens {@code rate} times a second falls on this tick. */
    public static boolean due(long tick, int rate, int tickRate) {
        return Math.floorMod(tick * rate, (long) tickRate) < rate;
    }
}
