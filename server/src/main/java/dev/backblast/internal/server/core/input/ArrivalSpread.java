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

    private final int reach;
    private final ArrivalTrend trend;

    /** Samples as bins: ticks from the level, plus the reach. */
    private final short[] window;

    private final short[] counts;
    private int oldest;
    private int size;
    private long added;
    private long newest;
    /** Where a tick's newest input usually arrives. The bins move with it, so no drift outruns them. */
    private long level;

    // Two quantiles, which follow the histogram a step at a time: their bins, and how many samples lie above each.
    private int medianBin;
    private int aboveMedian;
    private int tailBin;
    private int aboveTail;

    ArrivalSpread(int tickRate) {
        this.trend = new ArrivalTrend(tickRate);
        this.reach = tickRate / 2;
        this.window = new short[WINDOW_SECONDS * tickRate];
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
        return (int) (trend.cover(median() + jitter(), added) - median());
    }

    /** Adds one input's sample. */
    void add(long neededShift) {
        newest = neededShift;
        if (added == 0) {
            level = neededShift;
        }

        if (size == window.length) {
            count(window[oldest], -1);
            oldest = index(1);
            size--;
        }
        int bin = clamp(neededShift - level + reach);
        window[index(size++)] = (short) bin;
        count(bin, 1);
        added++;
        seek();
    }

    /** Call this once on each tick that has brought samples. */
    void endTick() {
        ArrivalTrend.Move move = trend.follow(newest, level, jitter(), added);
        if (move != null) {
            moveLevel(move);
            seek();
        }
    }

    /** After a re-anchor: forgets the samples that led to it, and keeps the older spread around a new median. */
    void recentre(long addedBefore, long newMedian) {
        for (long left = Math.min(added - addedBefore, size); left > 0; left--) {
            count(window[index(--size)], -1);
        }
        trend.forget();
        seek();
        level += newMedian - median();
    }

    private int jitter() {
        int depth = tailBin - medianBin;
        return depth == 0 && aboveTail > size * LATE_SHARE_WITHOUT_DEPTH ? 1 : depth;
    }

    /** The older samples move with the level, so the change does not pass for jitter. Those since it began stay put. */
    private void moveLevel(ArrivalTrend.Move move) {
        level += move.ticks();
        for (int i = (int) Math.max(0, size - (added - move.since())); i < size; i++) {
            count(window[index(i)], -1);
            window[index(i)] = (short) clamp((long) window[index(i)] - move.ticks());
            count(window[index(i)], 1);
        }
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
