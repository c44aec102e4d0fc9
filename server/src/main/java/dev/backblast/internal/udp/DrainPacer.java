package dev.backblast.internal.udp;

/**
 * Says how long a socket may go unread. It follows the recent peak of the traffic, and aims to find the kernel's buffer
 * a quarter full, which leaves room for bursts and for the tick's own work. With a large buffer the answer is longer
 * than a tick, and the socket is read only at ticks.
 */
final class DrainPacer {
    static final long SHORTEST_NANOS = 500_000;

    private static final long LONGEST_NANOS = 1_000_000_000;
    private static final double PEAK_DECAY_NANOS = 1e9;

    /** Linux charges a datagram for its bookkeeping too: about 830 bytes for a small one, and 2,300 for a full one. */
    private static final int OVERHEAD_BYTES = 1024;

    private final double targetBytes;
    private double peakBytesPerNano;
    private long chargedBytes;
    private long drainedNanos;

    DrainPacer(int grantedBytes, long nowNanos) {
        // Linux doubles the size that it grants, to cover that bookkeeping.
        targetBytes = 2.0 * grantedBytes / 4;
        drainedNanos = nowNanos;
    }

    void received(int length) {
        chargedBytes += length + OVERHEAD_BYTES;
    }

    /** Notes a drain, and returns when the next is due. */
    long drained(long nowNanos) {
        double elapsedNanos = (double) Math.max(nowNanos - drainedNanos, SHORTEST_NANOS);
        double decayed = peakBytesPerNano / (1 + elapsedNanos / PEAK_DECAY_NANOS);
        peakBytesPerNano = Math.max(decayed, chargedBytes / elapsedNanos);
        chargedBytes = 0;
        drainedNanos = nowNanos;
        long waitNanos = (long) (targetBytes / peakBytesPerNano);
        return nowNanos + Math.max(SHORTEST_NANOS, Math.min(waitNanos, LONGEST_NANOS));
    }
}
