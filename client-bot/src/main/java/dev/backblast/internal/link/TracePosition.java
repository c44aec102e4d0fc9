package dev.backblast.internal.link;

/** Where a bot is in a trace: at a seeded offset when its first packet leaves. */
final class TracePosition {
    private final double offset;
    private long originNanos = Link.NEVER;

    /** Takes an offset from 0 to 1. */
    TracePosition(double offset) {
        this.offset = offset;
    }

    /** When the trace started for this bot. The first call fixes it. */
    long startNanos(Trace trace, long nowNanos) {
        originNanos = originNanos == Link.NEVER ? nowNanos : originNanos;
        return originNanos - (long) (offset * trace.lengthNanos());
    }
}
