package dev.backblast.internal.io;

/**
 * A core as its driver sees it. One thread repeats: wait until {@link #nextTickNanos}, {@link #receive} all that has
 * arrived, {@link #advance}, then flush what the core sent.
 */
public interface DutyCycle extends DatagramHandler {
    /** When {@link #advance} next has work, on the driver's monotonic clock. */
    long nextTickNanos();

    /** Runs one tick if any is due, so a core that is behind catches up over several cycles. */
    void advance(long nowNanos);

    /**
     * Reports what a cycle cost in real time. Virtual time never calls this.
     *
     * @param lateNanos how long after {@link #nextTickNanos} the cycle began
     * @param workNanos how long it took, from the first read to the end of the flush
     * @param readNanos how long the socket was read for since the cycle before, to keep it from overflowing
     */
    default void cycleFinished(long lateNanos, long workNanos, long readNanos) {}

    /** There will be no more cycles. */
    default void stop() {}
}
