package dev.backblast.internal.sim;

import java.time.Duration;

/** Converts between time and ticks. */
public final class Ticks {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;

    /** A cooldown keeps its fraction of a tick, in so many parts. */
    public static final long PARTS = 1_000_000;

    private Ticks() {}

    /** The fewest whole ticks that last at least the duration. */
    public static int covering(Duration duration, int tickRate) {
        return Math.toIntExact((duration.toNanos() * tickRate + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND);
    }

    /** The most whole ticks that fit in the duration. */
    public static int within(Duration duration, int tickRate) {
        return Math.toIntExact(duration.toNanos() * tickRate / NANOS_PER_SECOND);
    }

    /** The fewest {@linkplain #PARTS parts} of a tick that last at least the duration. */
    public static long parts(Duration duration, int tickRate) {
        long perPart = NANOS_PER_SECOND / PARTS;
        return (duration.toNanos() * tickRate + perPart - 1) / perPart;
    }

    /** The fewest whole ticks that have so many parts. */
    public static long roundedUp(long parts) {
        return Math.floorDiv(parts + PARTS - 1, PARTS);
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
