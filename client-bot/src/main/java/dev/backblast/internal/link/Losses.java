package dev.backblast.internal.link;

import java.util.SplittableRandom;

/** Decides which packets are lost: in runs of geometric length, with the stated share overall. */
final class Losses {
    private static final long LONGEST_RUN_NANOS = 200_000_000L;

    private final double share;
    private final double burst;
    private final SplittableRandom random;
    private boolean inRun;
    private long runStartNanos;
    private long lostPackets;
    private long runsCutShort;

    Losses(LinkSpec spec, SplittableRandom random) {
        share = spec.loss;
        burst = spec.burst;
        this.random = random;
    }

    boolean takes(long nowNanos) {
        double draw = random.nextDouble();
        double startChance = startChance();
        if (startChance > 1) {
            return draw < share; // No burst is asked for, or runs that short cannot lose this much.
        }
        if (!inRun) {
            inRun = draw < startChance;
            runStartNanos = nowNanos;
        } else if (draw < 1 / burst) {
            inRun = false;
        } else if (nowNanos - runStartNanos >= LONGEST_RUN_NANOS) {
            inRun = false;
            runsCutShort++;
        }
        lostPackets += inRun ? 1 : 0;
        return inRun;
    }

    /** Runs must start as often as they end. The time limit ends some early, the more so the sparser the packets. */
    private double startChance() {
        double endChance = 1 / burst + runsCutShort / (lostPackets + 1.0);
        return endChance * share / (1 - share);
    }
}
