package dev.backblast.internal.server.core;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.Wire;
import java.util.Arrays;

/** The events that one client has not acknowledged, already coded. Every snapshot repeats them from the oldest on. */
final class EventQueue {
    /** A client that falls this many events behind can no longer have each exactly once, and is disconnected. */
    static final int MAX_EVENTS = 8192;

    private static final int MAX_HEADER_BITS = 48;

    private final BitBuffer bits = new BitBuffer();
    private int[] ends = new int[16];
    private int size;
    private long first = Wire.FIRST_EVENT;
    private boolean overflowed;

    boolean overflowed() {
        return overflowed;
    }

    void add(BitBuffer event) {
        add(event, 0, event.length());
    }

    /** See {@link Room#prefetch}. */
    int prefetch() {
        return ends[0] + bits.firstBits();
    }

    void addAll(EventQueue other) {
        overflowed |= other.overflowed;
        for (int i = 0; i < other.size; i++) {
            add(other.bits, i == 0 ? 0 : other.ends[i - 1], other.ends[i]);
        }
    }

    void clear() {
        acknowledge(first + size);
        overflowed = false;
    }

    /** Writes as many as fit, and returns the number that follows the last one written. */
    long write(int maxBits, BitBuffer out) {
        int count = 0;
        while (count < size && ends[count] <= maxBits - MAX_HEADER_BITS) {
            count++;
        }
        EventCodec.writeHeader(count, first, out);
        out.append(bits, 0, count == 0 ? 0 : ends[count - 1]);
        return first + count;
    }

    /** Forgets the events before a number that {@link #write} returned. */
    void acknowledge(long upTo) {
        int count = (int) (upTo - first);
        if (count <= 0) {
            return;
        }
        int dropped = ends[count - 1];
        bits.dropFirst(dropped);
        size -= count;
        first = upTo;
        for (int i = 0; i < size; i++) {
            ends[i] = ends[i + count] - dropped;
        }
    }

    private void add(BitBuffer source, int from, int to) {
        overflowed |= size == MAX_EVENTS;
        if (overflowed) {
            return;
        }
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        bits.append(source, from, to);
        ends[size++] = bits.length();
    }
}
