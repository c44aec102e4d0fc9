package dev.backblast.internal.bot;

/** A bot's own clock, which may run fast or slow against the run's. */
final class DriftingClock {
    private long trueBaseNanos;
    private long localBaseNanos;
    private double rate = 1;

    /** Changes the rate from a time on: 1.01 is 1% fast. */
    void setRate(double newRate, long trueNanos) {
        localBaseNanos = local(trueNanos);
        trueBaseNanos = trueNanos;
        rate = newRate;
    }

    long local(long trueNanos) {
        long elapsed = trueNanos - trueBaseNanos;
        return localBaseNanos + elapsed + (long) (elapsed * (rate - 1));
    }

    /** The first true time at which this clock surely reads at least a value. Never stays never. */
    long whenItReads(long localNanos) {
        if (localNanos == Long.MAX_VALUE) {
            return localNanos;
        }
        long elapsed = localNanos - localBaseNanos;
        return trueBaseNanos + (rate == 1 ? elapsed : elapsed + (long) (elapsed * (1 / rate - 1)) + 3);
    }
}
