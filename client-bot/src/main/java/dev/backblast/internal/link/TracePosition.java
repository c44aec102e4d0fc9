package dev.backblast.internal.link;

/** Where a bot is in a trace: at a seeded offset when its first packet leaves. */
final class TracePosition {
    private final double offset;
    private long originNanos = Link.NEVER;

    TracePosition(double offset) {
        this.offset = offset;
    }

    long delayNanos(Trace trace, long nowNanos) {
        originNanos = originNanos == Link.NEVER ? nowNanos : originNanos;
        return trace.delayNanos(offset, nowNanos - originNanos);
    }
}
