package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.Wire;
import java.util.ArrayDeque;

/** The events that one client has not acknowledged. Every snapshot repeats them from the oldest on. */
public final class EventQueue {
    /** A client that falls this many events behind can no longer have each exactly once, and is disconnected. */
    public static final int MAX_EVENTS = 8192;

    private static final int MAX_HEADER_BITS = 48;

    private final EventCodec codec;
    private final ArrayDeque<Event> events = new ArrayDeque<>();
    private long first = Wire.FIRST_EVENT;
    private boolean overflowed;

    EventQueue(EventCodec codec) {
        this.codec = codec;
    }

    public boolean overflowed() {
        return overflowed;
    }

    public void add(Event event) {
        overflowed |= events.size() == MAX_EVENTS;
        if (!overflowed) {
            events.addLast(event);
        }
    }

    /** Writes as many as fit, and returns the number that follows the last one written. */
    long write(int maxBits, BitBuffer scratch, BitBuffer out) {
        int count = 0;
        int end = 0;
        for (Event event : events) {
            codec.write(event, scratch);
            if (scratch.length() > maxBits - MAX_HEADER_BITS) {
                break;
            }
            end = scratch.length();
            count++;
        }
        EventCodec.writeHeader(count, first, out);
        out.append(scratch, 0, end);
        return first + count;
    }

    /** Forgets the events before a number that {@link #write} returned. */
    void acknowledge(long upTo) {
        for (; first < upTo; first++) {
            events.removeFirst();
        }
    }
}
