package dev.backblast.internal.connection;

/** Allows a burst, and after it a steady rate. */
public final class TokenBucket {
    private final long intervalNanos;
    private final long burstNanos;

    /** When the bucket will be full again. */
    private long fullAtNanos;

    private boolean used;

    public TokenBucket(int perSecond, int burst) {
        intervalNanos = Netcode.SECOND / perSecond;
        burstNanos = burst * intervalNanos;
    }

    public boolean isEmpty(long nowNanos) {
        return used && fullAtNanos - nowNanos + intervalNanos > burstNanos;
    }

    /** Takes one token, unless there is none. */
    public boolean tryTake(long nowNanos) {
        if (isEmpty(nowNanos)) {
            return false;
        }
        fullAtNanos = (used && fullAtNanos - nowNanos > 0 ? fullAtNanos : nowNanos) + intervalNanos;
        used = true;
        return true;
    }

    /**
     * A budget for checking packets that may be forged. Whoever shares it with a forger is starved once it runs out,
     * so it is generous: refusing a forgery costs about as much as receiving it did.
     */
    static TokenBucket forForgeries() {
        return new TokenBucket(120_000, 4096);
    }
}
