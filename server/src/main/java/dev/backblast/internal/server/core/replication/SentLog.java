package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.Wire;
import java.util.Arrays;

/** The snapshots that one client has yet to acknowledge, numbered from 1. They lie in one array, which grows as needed. */
final class SentLog {
    private static final int TICK = 0;
    private static final int FRAME = 1;
    private static final int NANOS = 2;
    private static final int BYTES = 3;
    private static final int WIDTH = 4;

    private long[] entries = new long[2 * WIDTH];
    private long oldest = 1;
    private long newest;

    /** {@code bytesInAll} includes those of every earlier snapshot. */
    void add(long tick, long frame, long nanos, long bytesInAll) {
        long size = newest - oldest + 1;
        if (size == Wire.MAX_UNACKNOWLEDGED) {
            oldest++;
        } else if (size * WIDTH == entries.length) {
            // Twice over, since each number's place in the longer ring is in one half or the other.
            int length = entries.length;
            entries = Arrays.copyOf(entries, 2 * length);
            System.arraycopy(entries, 0, entries, length, length);
        }
        int at = at(++newest);
        entries[at + TICK] = tick;
        entries[at + FRAME] = frame;
        entries[at + NANOS] = nanos;
        entries[at + BYTES] = bytesInAll;
    }

    /** Forgets the snapshots up to a tick, and returns the number of that tick's, or 0. It is good until the next is added. */
    long takeUpTo(long tick) {
        long taken = oldest;
        while (oldest <= newest && entries[at(oldest) + TICK] <= tick) {
            oldest++;
        }
        return oldest > taken && entries[at(oldest - 1) + TICK] == tick ? oldest - 1 : 0;
    }

    long frame(long number) {
        return entries[at(number) + FRAME];
    }

    long nanos(long number) {
        return entries[at(number) + NANOS];
    }

    long bytesInAll(long number) {
        return entries[at(number) + BYTES];
    }

    private int at(long number) {
        return (int) (number * WIDTH & (entries.length - 1));
    }
}
