package dev.backblast.internal.server.core.room;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The packets and ticks that one room has yet to work through, in the order in which they came. Each carries the time at
 * which it came, so the room plays the same whenever it gets to them.
 */
final class RoomInbox {
    /** Whoever works through them. */
    interface Reader {
        /** The bytes are only valid during the call. */
        void packet(Connection from, byte[] data, int offset, int length, long nowNanos);

        void tick(long nowNanos);
    }

    private static final int FIRST_CAPACITY = 8;

    /** A room does not keep more than this for good, only because one client has sent a burst. */
    private static final int MAX_KEPT_BYTES = 32 * 1024;

    // For each entry: who sent it, or null for a tick; when it came; and where its bytes end.
    private @Nullable Connection[] senders = new Connection[FIRST_CAPACITY];
    private long[] nanos = new long[FIRST_CAPACITY];
    private int[] ends = new int[FIRST_CAPACITY];
    private byte[] bytes = {};
    private int size;
    private int usedBytes;

    void addPacket(Connection from, byte[] data, int offset, int length, long nowNanos) {
        if (usedBytes + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (usedBytes + length));
        }
        System.arraycopy(data, offset, bytes, usedBytes, length);
        usedBytes += length;
        add(from, nowNanos);
    }

    void addTick(long nowNanos) {
        add(null, nowNanos);
    }

    /** Hands over all that waits. If the reader throws, the rest is forgotten. */
    void drainTo(Reader reader) {
        int count = size;
        byte[] waiting = bytes;
        bytes = waiting.length > MAX_KEPT_BYTES ? new byte[0] : waiting;
        size = 0;
        usedBytes = 0;
        for (int i = 0, start = 0; i < count; start = ends[i++]) {
            Connection from = senders[i];
            if (from == null) {
                reader.tick(nanos[i]);
            } else {
                reader.packet(from, waiting, start, ends[i] - start, nanos[i]);
            }
        }
    }

    private void add(@Nullable Connection from, long nowNanos) {
        if (size == senders.length) {
            senders = Arrays.copyOf(senders, 2 * size);
            nanos = Arrays.copyOf(nanos, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        senders[size] = from;
        nanos[size] = nowNanos;
        ends[size++] = usedBytes;
    }
}
