package dev.backblast.internal.server.host;

import java.util.Arrays;

/** Counts durations in fixed buckets. Recording neither allocates nor locks, so it is for one thread. */
public final class TimeHistogram {
    private final long[] boundsMicros;
    private final long[] counts;
    private double sumSeconds;

    /** Makes a bucket up to each of the rising bounds, and a last one for all that is longer. */
    public TimeHistogram(long... boundsMicros) {
        this.boundsMicros = boundsMicros;
        this.counts = new long[boundsMicros.length + 1];
    }

    public void record(long nanos, long times) {
        int bucket = 0;
        while (bucket < boundsMicros.length && nanos > boundsMicros[bucket] * 1_000) {
            bucket++;
        }
        counts[bucket] += times;
        sumSeconds += nanos / 1e9 * times;
    }

    public double[] upperBoundsSeconds() {
        double[] bounds = new double[counts.length];
        Arrays.setAll(bounds, i -> i < boundsMicros.length ? boundsMicros[i] / 1e6 : Double.POSITIVE_INFINITY);
        return bounds;
    }

    public long[] counts() {
        return counts.clone();
    }

    public double sumSeconds() {
        return sumSeconds;
    }
}
