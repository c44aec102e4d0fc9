package dev.backblast.internal.message;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Events that go out at once, however many are unacknowledged, so their throughput does not depend on the round trip.
 * The next few snapshots repeat each one if there is room, and the client's {@link Receipt} names what it still lacks.
 *
 * <pre>
 * 0              all events so far are acknowledged; or
 * 1, 16 bits     the number after the newest event that has ever been sent
 *    count       Exp-Golomb, order 0
 *    each event  newest first: how many numbers it skips (Exp-Golomb, order 0), then the event
 * </pre>
 */
final class SelectiveStream {
    /** Once to deliver it, and the rest to hide a run of lost snapshots. */
    private static final int SENDS = 5;

    private static final int MAX_HEADER_BITS = 48;
    private static final int MAX_SKIP_BITS = 2 * BitBuffer.width(Wire.MAX_UNACKNOWLEDGED);

    /** What one snapshot held. */
    record Batch(long end, Map<Long, Event> news) {}

    private static final class Entry {
        final CodedEvent event;
        final long number;
        long firstSentTick = Long.MAX_VALUE;
        long lastSentTick = Long.MIN_VALUE;
        int sends;

        /** Never sent, or known to be lost. */
        boolean owed = true;

        @Nullable
        Entry older;

        @Nullable
        Entry newer;

        Entry(CodedEvent event, long number) {
            this.event = event;
            this.number = number;
        }
    }

    // The ends of the list of those that are unacknowledged.
    private @Nullable Entry oldest;
    private @Nullable Entry newest;

    private long next = Wire.FIRST_EVENT;
    private long sentEnd = Wire.FIRST_EVENT;
    private int chosen;

    /** How many numbers lie from the oldest unacknowledged event on. */
    int size() {
        return oldest == null ? 0 : (int) (next - oldest.number);
    }

    /** How many events have not been sent even once. */
    int unsent() {
        return (int) (next - sentEnd);
    }

    void add(CodedEvent event) {
        Entry entry = new Entry(event, next++);
        link(newest, entry);
        link(entry, null);
    }

    /** Writes what is owed, oldest first, and then repeats, newest first, within their smaller share. */
    void write(long tick, int maxBits, int maxRepeatBits, BitBuffer out) {
        out.writeBit(oldest != null);
        if (oldest == null) {
            return;
        }
        chosen = 0;
        int left = choose(true, maxBits - MAX_HEADER_BITS, tick);
        choose(false, Math.min(left, maxRepeatBits), tick);
        out.write(sentEnd, Wire.EVENT_BITS);
        out.writeGolomb(chosen, 0);
        long previous = sentEnd;
        for (Entry entry = newest; entry != null && chosen > 0; entry = entry.older) {
            if (entry.lastSentTick == tick) {
                out.writeGolomb((int) (previous - 1 - entry.number), 0);
                entry.event.write(tick, out);
                previous = entry.number;
                chosen--;
            }
        }
    }

    /** Takes the client's word on what it lacked when the snapshot of a tick was its newest. */
    void acknowledge(long tick, Receipt receipt) {
        for (Entry entry = oldest, after; entry != null; entry = after) {
            after = entry.newer;
            if (entry.firstSentTick > tick || !receipt.covers(entry.number)) {
                return;
            } else if (!receipt.lacks(entry.number)) {
                link(entry.older, after);
                entry.newer = null; // Or an old entry that is gone would keep all that follow it from the collector.
            } else if (entry.lastSentTick <= tick) {
                entry.owed = true;
            }
        }
    }

    /** Reads what {@link #write} wrote, and keeps the events from number {@code expected} on. */
    static Batch read(EventCodec codec, BitBuffer in, long expected, long snapshotTick) {
        if (!in.readBit()) {
            return new Batch(expected, Map.of());
        }
        long end = Wire.widen(in.read(Wire.EVENT_BITS), Wire.EVENT_BITS, expected);
        MalformedException.inRange(end - expected, 0, Wire.MAX_UNACKNOWLEDGED, "events out of range");
        Map<Long, Event> news = new HashMap<>();
        long number = end;
        for (int left = in.readGolomb(0); left > 0; left--) {
            number -= 1 + in.readGolomb(0);
            Event event = codec.read(in, snapshotTick);
            if (number >= expected) {
                news.put(number, event);
            }
        }
        return new Batch(end, news);
    }

    private void link(@Nullable Entry older, @Nullable Entry newer) {
        if (older == null) {
            oldest = newer;
        } else {
            older.newer = newer;
        }
        if (newer == null) {
            newest = older;
        } else {
            newer.older = older;
        }
    }

    /** Marks those that are owed, or else repeats, as sent on this tick until one does not fit. Returns the bits left. */
    private int choose(boolean owed, int bits, long tick) {
        int left = bits;
        long previous = Long.MIN_VALUE / 2;
        for (Entry entry = owed ? oldest : newest; entry != null; entry = owed ? entry.newer : entry.older) {
            if (owed ? !entry.owed : entry.owed || entry.sends >= SENDS || entry.lastSentTick == tick) {
                continue;
            }
            int cost = entry.event.bits(tick) + (Math.abs(entry.number - previous) == 1 ? 1 : MAX_SKIP_BITS);
            if (cost > left) {
                break;
            }
            left -= cost;
            previous = entry.number;
            chosen++;
            entry.owed = false;
            entry.sends++;
            entry.firstSentTick = Math.min(entry.firstSentTick, tick);
            entry.lastSentTick = tick;
            sentEnd = Math.max(sentEnd, entry.number + 1);
        }
        return left;
    }
}
