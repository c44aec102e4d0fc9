package dev.backblast.internal.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Events that every snapshot repeats, from the oldest on, until one that carried them is acknowledged. That hides any
 * loss at once, but delivers only a snapshot's worth in each round trip, so it suits few events.
 *
 * <pre>
 * count    Exp-Golomb, order 0; if above zero, the first one's number follows in 16 bits, and then the events
 * </pre>
 */
final class RepeatingStream {
    private static final int MAX_HEADER_BITS = 48;

    /** A snapshot that carried the events before a number. */
    private record Carrier(long tick, long upTo) {}

    private final ArrayDeque<CodedEvent> events = new ArrayDeque<>();
    private final ArrayDeque<Carrier> carriers = new ArrayDeque<>();
    private long first = Wire.FIRST_EVENT;
    private long next = Wire.FIRST_EVENT;

    int size() {
        return (int) (next - first);
    }

    void add(CodedEvent event) {
        next++;
        events.addLast(event);
    }

    void write(long tick, int maxBits, BitBuffer out) {
        int count = size() == 0 ? 0 : countThatFit(tick, maxBits - MAX_HEADER_BITS);
        out.writeGolomb(count, 0);
        if (count > 0) {
            out.write(first, Wire.EVENT_BITS);
            Iterator<CodedEvent> oldestFirst = events.iterator();
            for (int i = 0; i < count; i++) {
                oldestFirst.next().write(tick, out);
            }
            if (carriers.size() == Wire.MAX_UNACKNOWLEDGED) {
                carriers.removeFirst();
            }
            carriers.addLast(new Carrier(tick, first + count));
        }
    }

    void acknowledge(long tick) {
        while (size() > 0 && !carriers.isEmpty() && carriers.getFirst().tick <= tick) {
            Carrier carrier = carriers.removeFirst();
            for (; carrier.tick == tick && first < carrier.upTo; first++) {
                events.removeFirst();
            }
        }
    }

    private int countThatFit(long tick, int bits) {
        int count = 0;
        int left = bits;
        for (CodedEvent event : events) {
            left -= event.bits(tick);
            if (left < 0) {
                break;
            }
            count++;
        }
        return count;
    }

    /** Reads what {@link #write} wrote, and returns the events from number {@code expected} on. */
    static List<Event> read(EventCodec codec, BitBuffer in, long expected, long snapshotTick) {
        int count = in.readGolomb(0);
        if (count == 0) {
            return List.of();
        }
        long first = Wire.widen(in.read(Wire.EVENT_BITS), Wire.EVENT_BITS, expected);
        if (first > expected) {
            throw new MalformedException("a gap in the events");
        }
        List<Event> news = new ArrayList<>();
        for (long number = first; number < first + count; number++) {
            Event event = codec.read(in, snapshotTick);
            if (number >= expected) {
                news.add(event);
            }
        }
        return news;
    }
}
