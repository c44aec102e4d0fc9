package dev.backblast.internal.sim;

/**
 * The server's limiter: the client's cooldown, with a window in which an early shot is forgiven.
 *
 * <p>A shot that the network delayed makes the next one look early. That one is allowed, but borrows its time rather
 * than resetting the timer. So a held trigger never drifts from the animation, and nobody fires more than
 * {@code (T + leniency) / cooldown + 1} shots in any time T.
 */
public final class LenientRateLimiter {
    private long leniencyParts;
    private long readyAt = Long.MIN_VALUE / 2;

    public LenientRateLimiter(int leniencyTicks) {
        setLeniency(leniencyTicks);
    }

    /** Even with none, a shot may have the tick in which its cooldown ends, or fractions of a tick would be lost. */
    public void setLeniency(int ticks) {
        leniencyParts = Math.max(Ticks.PARTS - 1, ticks * Ticks.PARTS);
    }

    /** The first tick on which a shot is allowed. */
    public long readyTick() {
        return Ticks.roundedUp(readyAt - leniencyParts);
    }

    public boolean tryAcquire(long tick, long cooldownParts) {
        if (tick < readyTick()) {
            return false;
        }
        readyAt = Math.max(tick * Ticks.PARTS, readyAt) + cooldownParts;
        return true;
    }
}
