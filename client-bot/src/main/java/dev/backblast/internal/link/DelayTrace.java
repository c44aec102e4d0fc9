package dev.backblast.internal.link;

/** Recorded one-way delays: one row or more, sorted by time. */
@SuppressWarnings("ArrayRecordComponent") // Traces are never compared.
record DelayTrace(long[] timesNanos, long[] delaysNanos) implements Trace {
    static final long LOST = -1;

    @Override
    public long lengthNanos() {
        long span = timesNanos[timesNanos.length - 1] - timesNanos[0];
        // The last row lasts as long as the mean row.
        return Math.max(1, span + span / Math.max(1, timesNanos.length - 1));
    }

    /** The delay of the last row at or before a time since the trace's start, or {@link #LOST}. */
    long delayNanos(long traceNanos) {
        long time = timesNanos[0] + Math.floorMod(traceNanos, lengthNanos());
        // Any number of rows may share a time, and Arrays.binarySearch would find any one of them.
        int low = 0;
        int high = timesNanos.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (timesNanos[middle] <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return delaysNanos[low];
    }
}
