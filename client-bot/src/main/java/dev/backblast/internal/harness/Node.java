package dev.backblast.internal.harness;

import dev.backblast.internal.io.DatagramHandler;

/** Something that a driver wakes when it is due, and hands datagrams to in between. */
public interface Node extends DatagramHandler {
    /** When {@link #advance} next has work, or {@link Long#MAX_VALUE} for never. A datagram does not change it. */
    long nextWakeNanos();

    void advance(long nowNanos);
}
