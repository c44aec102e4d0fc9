package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.sim.Ticks;

/**
 * Finds out whether a path carries the longest datagrams, which some tunnels do not. Only a crowded snapshot is long
 * enough to tell. One such at a time goes as a trial, and the more of those are lost, the further apart they go.
 */
final class PathLimit {
    /** What a snapshot does without while nothing is known of the path. */
    static final int DOUBTFUL_BYTES = Netcode.MAX_SEND_PAYLOAD - Netcode.SAFE_PAYLOAD;

    /** After such a silence, the client may be on another path. */
    private static final long SILENCE_NANOS = Ticks.NANOS_PER_SECOND;

    private static final int MAX_SNAPSHOTS_APART = 1024;
    private static final long NO_TRIAL = Long.MAX_VALUE;

    private int withheldBytes = DOUBTFUL_BYTES;
    private long acknowledgedNanos;
    private long trialTick = NO_TRIAL;
    private int trialSpareBytes;
    private int snapshotsApart = 1;
    private int untilTrial;

    /** How many of a datagram's bytes the next snapshot must leave unused. */
    int withheldBytes(long nowNanos) {
        withheldBytes = nowNanos - acknowledgedNanos < SILENCE_NANOS ? withheldBytes : DOUBTFUL_BYTES;
        return trialTick == NO_TRIAL && untilTrial == 0 ? 0 : withheldBytes;
    }

    void sent(long tick, int spareBytes) {
        if (spareBytes < withheldBytes) {
            trialTick = tick;
            trialSpareBytes = spareBytes;
            untilTrial = snapshotsApart;
            snapshotsApart = Math.min(MAX_SNAPSHOTS_APART, 2 * snapshotsApart);
        } else if (untilTrial > 0) {
            untilTrial--;
        }
    }

    void acknowledged(long tick, long nowNanos) {
        acknowledgedNanos = nowNanos;
        if (tick == trialTick) {
            withheldBytes = trialSpareBytes;
            snapshotsApart = 1;
        }
        trialTick = tick < trialTick ? trialTick : NO_TRIAL;
    }
}
