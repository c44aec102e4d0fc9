package dev.backblast.internal.sim;

/** The client's limiter. It counts input numbers, never time, so that no hitch or clock change can open it early. */
public final class StrictRateLimiter {
    private final int cooldownTicks;
    private long readyAt = Long.MIN_VALUE;

    public StrictRateLimiter(int cooldownTicks) {
        this.cooldownTicks = cooldownTicks;
    }

    public boolean ready(long inputNumber) {
        return inputNumber >= readyAt;
    }

    public boolean tryAcquire(long inputNumber) {
        if (!ready(inputNumber)) {
            return false;
        }
        readyAt = inputNumber + cooldownTicks;
        return true;
    }
}
