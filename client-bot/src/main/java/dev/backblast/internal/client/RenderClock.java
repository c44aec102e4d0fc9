package dev.backblast.internal.client;

import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.Arrays;

/**
 * The server tick at which other players are drawn: a static back time behind the smoothed median arrival of snapshots.
 * The median ignores bursts, and the smoothing keeps the picture's speed within 10% of real time.
 */
final class RenderClock {
    private static final int WINDOW_SECONDS = 2;
    private static final double MAX_SLEW = 0.1;
    private static final double SMOOTHING_SECONDS = 0.5;

    /** Arrivals further off than this are an outage's backlog, or, if they last, a new level to jump to. */
    private static final double FAR_SECONDS = 0.3;

    private final int tickRate;
    private final double backTicks;

    // Lags: when a snapshot arrived less when it was made, in ticks, give or take a constant.
    private final double[] lags;
    private final double[] sorted;
    private int oldest;
    private int size;
    private double smoothedLag;
    private double farSince = Double.NaN;
    private double lastRead;
    private final long originNanos;

    RenderClock(int tickRate, int snapshotRate, Duration backTime, long originNanos) {
        this.tickRate = tickRate;
        this.backTicks = (double) backTime.toNanos() * tickRate / Ticks.NANOS_PER_SECOND;
        this.originNanos = originNanos;
        this.lags = new double[WINDOW_SECONDS * snapshotRate + 1];
        this.sorted = new double[lags.length];
    }

    void arrived(long snapshotTick, long nowNanos) {
        double now = ticks(nowNanos);
        double lag = now - snapshotTick;
        if (size > 0 && Math.abs(lag - median()) > FAR_SECONDS * tickRate) {
            farSince = Double.isNaN(farSince) ? now : farSince;
            if (now - farSince < FAR_SECONDS * tickRate) {
                return;
            }
            size = 0;
        }
        farSince = Double.NaN;
        if (size == 0) {
            smoothedLag = lag;
        }
        add(lag);
    }

    /** The tick to draw at a time, which is not before that of the last call. */
    double tickAt(long nowNanos) {
        double now = ticks(nowNanos);
        double elapsed = Math.max(0, now - lastRead);
        double error = median() - smoothedLag;
        double slew = Math.min(MAX_SLEW, Math.abs(error) / (SMOOTHING_SECONDS * tickRate));
        smoothedLag += Math.copySign(Math.min(Math.abs(error), slew * elapsed), error);
        lastRead = now;
        return now - smoothedLag - backTicks;
    }

    double backTicks() {
        return backTicks;
    }

    /** A time, as ticks since this clock began. */
    double ticks(long nowNanos) {
        return (double) (nowNanos - originNanos) * tickRate / Ticks.NANOS_PER_SECOND;
    }

    private double median() {
        return sorted[size / 2];
    }

    private void add(double lag) {
        if (size == lags.length) {
            int at = Arrays.binarySearch(sorted, 0, size--, lags[oldest]);
            System.arraycopy(sorted, at + 1, sorted, at, size - at);
            oldest = (oldest + 1) % lags.length;
        }
        lags[(oldest + size) % lags.length] = lag;
        int at = size++;
        for (; at > 0 && sorted[at - 1] > lag; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = lag;
    }
}
