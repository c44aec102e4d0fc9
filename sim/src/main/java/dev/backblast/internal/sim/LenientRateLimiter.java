package dev.backblast.internal.sim;

/**
 * The server's limiter: the client's cooldown, with a window in which an early shot is forgiven.
 *
 * <p>A shot that the network delayed makes the next one look early. That one is allowed, but borrows its time rather
 * than resetting the timer. So a held trigger never drifts from the animation, and nobody fires more than
 * {@code (T + leniency) / cooldown + 1} shots in any time T.
 */
public final class LenientRateLimiter {
    private final int cooldownTicks;
    private int leniencyTicks;
    private long readyAt = Long.MIN_VALUE;

    public LenientRateLimiter(int cooldownTicks, int leniencyTicks) {
        this.cooldownTicks = cooldownTicks;
        this.leniencyTicks = leniencyTicks;
    }

    public void setLeniency(int ticks) {
        leniencyTicks = ticks;
    }

    public boolean tryAcquire(long tick) {
        if (tick + leniencyTicks < readyAt) {
            return false;
        }
        readyAt = Math.max(tick, readyAt) + cooldownTicks;
        return true;
    }
}
