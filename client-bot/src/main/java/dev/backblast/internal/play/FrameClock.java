package dev.backblast.internal.play;

/**
 * Turns the times of a page's animation frames into the client's. A request for a frame is delayed by a different
 * amount each time, so drawing as of its arrival would make even movement look uneven.
 */
final class FrameClock {
    /** A request that seems older than this has met a hitch, or comes from another page with another clock. */
    private static final long MAX_AGE_NANOS = 25_000_000;

    /** The client's clock less the page's, as the promptest recent request has shown it. */
    private long offsetNanos;

    /** Never after {@code nowNanos}. */
    long timeOf(long pageNanos, long nowNanos) {
        long seenOffset = nowNanos - pageNanos;
        if (seenOffset < offsetNanos || seenOffset - offsetNanos > MAX_AGE_NANOS) {
            offsetNanos = seenOffset;
        }
        return pageNanos + offsetNanos;
    }
}
