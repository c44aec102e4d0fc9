package dev.backblast.internal.measure;

/** The part of a run that counts. What happens outside it, as in a warm-up, is only charted. */
public final class MeasuredPeriod {
    private long fromNanos = Long.MAX_VALUE;
    private long untilNanos = Long.MAX_VALUE;

    public void set(long from, long until) {
        fromNanos = from;
        untilNanos = until;
    }

    /** Ends it early. */
    public void endBy(long nanos) {
        untilNanos = Math.min(untilNanos, nanos);
    }

    boolean contains(long nanos) {
        return nanos >= fromNanos && nanos < untilNanos;
    }

    /** How much of a stretch of time lies within it. */
    long overlap(long from, long until) {
        return until <= fromNanos ? 0 : Math.max(0, Math.min(until, untilNanos) - Math.max(from, fromNanos));
    }
}
