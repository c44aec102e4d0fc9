package dev.backblast.internal.client;

import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.Arrays;

/**
 * The server tick at which other players are drawn: a static back time behind the smoothed median arrival of snapshots.
 * The median ignores bursts. The picture's speed stays within 10% of real time, unless it has far to go.
 */
final class RenderClock {
    /** A picture that is further behind than this jumps rather than hurries. */
    static final int MAX_BEHIND_SECONDS = 5;

    /** A picture that is further ahead than this has nothing to show, so it steps back rather than waits. */
    private static final double MAX_AHEAD_SECONDS = 1;

    private static final int WINDOW_SECONDS = 2;
    private static final double GENTLE_SLEW = 0.1;

    /** Just short of making a player at top speed look like a glitch. */
    private static final double MAX_HURRY = 0.45;

    private static final double SMOOTHING_SECONDS = 0.5;

    /** Arrivals further off than this are an outage's backlog, or, if they last, a new level to go to. */
    private static final double FAR_SECONDS = 0.3;

    private final int tickRate;
    private final double backTicks;
    private final long originNanos;

    // Lags: when a snapshot arrived less when it was made, in ticks, give or take a constant.
    private final double[] lags;
    private final double[] sorted;
    private int oldest;
    private int size;
    private double smoothedLag;
    private double farSince = Double.NaN;
    private double firstFarLag;
    private double lastRead;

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
        double far = FAR_SECONDS * tickRate;
        if (size == 0) {
            smoothedLag = lag;
        } else if (Math.abs(lag - median()) > far) {
            // Late arrivals that are getting less late are a queue that drains, and will mend by itself.
            if (Double.isNaN(farSince) || (lag > median() && lag < firstFarLag - far / 2)) {
                farSince = now;
                firstFarLag = lag;
            }
            if (now - farSince < far) {
                return;
            }
            size = 0;
        }
        farSince = Double.NaN;
        add(lag);
    }

    /** The tick to draw at a time. */
    double tickAt(long nowNanos) {
        double now = ticks(nowNanos);
        double elapsed = Math.max(0, now - lastRead);
        double error = median() - smoothedLag;
        double seconds = Math.abs(error) / tickRate;
        double urgent = error > 0
                ? Math.min(1, (seconds - GENTLE_SLEW) / FAR_SECONDS)
                : Math.min(MAX_HURRY, (seconds - FAR_SECONDS / 2) / SMOOTHING_SECONDS);
        double slew = Math.max(Math.min(GENTLE_SLEW, seconds / SMOOTHING_SECONDS), urgent);
        boolean jumps = seconds > (error > 0 ? MAX_AHEAD_SECONDS : MAX_BEHIND_SECONDS);
        smoothedLag += jumps ? error : Math.copySign(Math.min(Math.abs(error), slew * elapsed), error);
        lastRead = Math.max(lastRead, now);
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
