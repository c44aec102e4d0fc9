package dev.backblast.internal.sim;

/**
 * The client's limiter. It counts input numbers, never time, so that no hitch or clock change can open it early. A
 * shot that takes its first chance keeps what is left of that tick, so a held trigger fires at the declared rate.
 */
public final class StrictRateLimiter {
    private long readyAt = Long.MIN_VALUE / 2;

    public boolean ready(long inputNumber) {
        return inputNumber * Ticks.PARTS >= readyAt;
    }

    /** When the cooldown would start of a shot that is wanted from an input on, in {@linkplain Ticks#PARTS parts}. */
    public long startOf(long wantedFrom) {
        return ready(wantedFrom - 1) ? wantedFrom * Ticks.PARTS : readyAt;
    }

    /** Takes a shot that it is {@link #ready} for. */
    public void acquire(long wantedFrom, long cooldownParts) {
        readyAt = startOf(wantedFrom) + cooldownParts;
    }
}
