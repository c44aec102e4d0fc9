package dev.backblast.internal.server.core.input;

/**
 * How one client's inputs have been arriving over the last ten seconds, in ticks.
 *
 * <p>A sample is the clock shift that would have brought an input just in time. That does not depend on the shift the
 * client really had, so corrections in flight cannot feed back into the target and make it oscillate.
 */
final class ArrivalSpread {
    /**
     * The share of inputs that may come late. Covering the last few percent would cost far more delay than it saves.
     */
    private static final double LATE_SHARE = 0.02;

    /** The first tick of depth is worth having for much less, since it is all that a good link needs to be perfect. */
    private static final double LATE_SHARE_WITHOUT_DEPTH = 0.0075;

    private static final int WINDOW_SECONDS = 10;

    private final int tickRate;
    private final int reach;

    /** Samples as bins: ticks from the level, plus the reach. */
    private final byte[] window;

    private final short[] counts;
    private int oldest;
    private int size;
    private long added;
    private long level;

    // Two quantiles, which follow the histogram a step at a time: their bins, and how many samples lie above each.
    private int medianBin;
    private int aboveMedian;
    private int tailBin;
    private int aboveTail;

    // The newest samples that all lie on one side of the median.
    private int runLength;
    private int runNearest;
    private long lastRise = Long.MIN_VALUE / 2;
    private long driftingUntil;

    ArrivalSpread(int tickRate) {
        this.tickRate = tickRate;
        this.reach = Math.min(tickRate / 2, Byte.MAX_VALUE / 2);
        this.window = new byte[WINDOW_SECONDS * tickRate];
        this.counts = new short[2 * reach + 1];
        this.medianBin = reach;
        this.tailBin = reach;
    }

    /** How many samples were ever added. */
    long added() {
        return added;
    }

    long median() {
        return level + medianBin - reach;
    }

    /** The ticks beyond the median that cover nearly all arrivals. */
    int depth() {
        int depth = tailBin - medianBin;
        if (depth == 0 && aboveTail > size * LATE_SHARE_WITHOUT_DEPTH) {
            depth = 1;
        }
        // A slow clock loses tick after tick. One in hand gives each correction the time to arrive.
        return added < driftingUntil ? depth + 1 : depth;
    }

    void add(long neededShift) {
        if (added++ == 0) {
            level = neededShift;
        }
        if (size == window.length) {
            count(window[oldest], -1);
            oldest = index(1);
            size--;
        }
        int bin = clamp(neededShift - level + reach);
        followLevel(bin - medianBin);
        window[index(size++)] = (byte) bin;
        count(bin, 1);
        if (runLength == tickRate) {
            moveLevel();
        }
        seek();
    }

    /** After a re-anchor: forgets the samples that led to it, and keeps the older spread around a new median. */
    void recentre(long addedBefore, long newMedian) {
        for (long left = Math.min(added - addedBefore, size); left > 0; left--) {
            count(window[index(--size)], -1);
        }
        runLength = 0;
        seek();
        level += newMedian - median();
    }

    private void followLevel(int offset) {
        if (runLength == 0 || offset * runNearest <= 0) {
            runLength = offset == 0 ? 0 : 1;
            runNearest = offset;
        } else {
            runLength++;
            runNearest = Math.abs(offset) < Math.abs(runNearest) ? offset : runNearest;
        }
    }

    /** A whole second on one side of the median is a new route or a drifting clock, and must not pass for jitter. */
    private void moveLevel() {
        level += runNearest;
        for (int i = size - runLength; i < size; i++) {
            count(window[index(i)], -1);
            window[index(i)] = (byte) clamp((long) window[index(i)] - runNearest);
            count(window[index(i)], 1);
        }
        if (runNearest > 0) {
            driftingUntil = added - lastRise < window.length ? added + window.length : driftingUntil;
            lastRise = added;
        }
        runLength = 0;
    }

    private void count(int bin, int change) {
        counts[bin] = (short) (counts[bin] + change);
        aboveMedian += bin > medianBin ? change : 0;
        aboveTail += bin > tailBin ? change : 0;
    }

    /** Moves each quantile to the lowest bin that has no more than its share of the samples above it. */
    private void seek() {
        int late = (int) (size * LATE_SHARE);
        while (aboveTail > late) {
            aboveTail -= counts[++tailBin];
        }
        while (size > 0 && aboveTail + counts[tailBin] <= late) {
            aboveTail += counts[tailBin--];
        }
        while (aboveMedian > size / 2) {
            aboveMedian -= counts[++medianBin];
        }
        while (size > 0 && aboveMedian + counts[medianBin] <= size / 2) {
            aboveMedian += counts[medianBin--];
        }
    }

    private int index(int position) {
        int index = oldest + position;
        return index < window.length ? index : index - window.length;
    }

    private int clamp(long bin) {
        return (int) Math.max(0, Math.min(2L * reach, bin));
    }
}
