package dev.backblast.internal.measure;

/** The part of a run that counts. What happens outside it, as in a warm-up, is only charted. */
public final class MeasuredPeriod {
    /** Far enough from the ends of the range that subtracting it cannot overflow. */
    private static final long FAR = Long.MAX_VALUE / 2;

    private final Measurements discarded = new Measurements();
    private long fromNanos = FAR;
    private long untilNanos = FAR;

    public void set(long from, long until) {
        fromNanos = Math.max(-FAR, Math.min(FAR, from));
        untilNanos = Math.max(-FAR, Math.min(FAR, until));
    }

    /** Ends it early. */
    public void endBy(long nanos) {
        untilNanos = Math.min(untilNanos, nanos);
    }

    /**
     * 1 for a time within it, and otherwise 0. A branch on this would first be taken when the warm-up ends, and the JVM
     * would throw away the bots' compiled code just as the measuring begins.
     */
    int contains(long nanos) {
        return (int) ((~(nanos - fromNanos) & (nanos - untilNanos)) >>> 63);
    }

    /** Takes the samples from outside the period. Nobody reads it. */
    Measurements discarded() {
        return discarded;
    }

    /** How much of a stretch of time lies within it. */
    long overlap(long from, long until) {
        return until <= fromNanos ? 0 : Math.max(0, Math.min(until, untilNanos) - Math.max(from, fromNanos));
    }
}
