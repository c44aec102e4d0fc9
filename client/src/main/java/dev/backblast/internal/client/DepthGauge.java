package dev.backblast.internal.client;

import dev.backblast.internal.message.Stats;

/** Reads the input buffer's recent depth out of the server's cumulative counters. */
final class DepthGauge {
    private long samples;
    private long sum;
    private double ticks;

    /** The mean depth between the last two reports. */
    double ticks() {
        return ticks;
    }

    void read(Stats stats) {
        long newSamples = 0;
        long newSum = 0;
        for (int depth = 0; depth < Stats.BINS; depth++) {
            newSamples += stats.ticksByDepth[depth];
            newSum += depth * stats.ticksByDepth[depth];
        }
        if (newSamples > samples) {
            ticks = Math.max(0, Math.min(Stats.BINS, (double) (newSum - sum) / (newSamples - samples)));
            samples = newSamples;
            sum = newSum;
        }
    }
}
