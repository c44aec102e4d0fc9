package dev.backblast.internal.link;

import dev.backblast.internal.link.TraceText.Row;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Mahimahi's delivery slots: the milliseconds at which bytes may leave. Slots are numbered on through the loops. */
@SuppressWarnings("ArrayRecordComponent") // A trace equals only itself.
record SlotTrace(int[] millis) implements Trace {
    static final int SLOT_BYTES = 1500;

    private static final long MILLI_NANOS = 1_000_000;
    private static final int MAX_MILLIS = 86_400_000;
    private static final String FORM = "a file with one number a line is a Mahimahi trace of delivery times, and a list"
            + " of delays needs the columns time_ms,delay_ms";

    static SlotTrace read(TraceText text) {
        IntStream.Builder slots = IntStream.builder();
        int lastMillis = 0;
        Row last = null;
        for (Iterator<Row> rows = text.rows(text.firstRow(), false).iterator(); rows.hasNext(); ) {
            last = rows.next();
            List<String> cells = last.cells();
            double time = TraceLine.width(cells) == 1 ? TraceLine.parseNumber(cells.get(0)) : Double.NaN;
            if (time % 1 != 0 || time > MAX_MILLIS) {
                throw last.mistake(TraceLine.quote(String.join(",", cells))
                        + " is not a whole number of milliseconds within a day; " + FORM);
            }
            if (time < lastMillis) {
                throw last.mistake("the time goes backwards; " + FORM);
            }
            lastMillis = (int) time;
            slots.add(lastMillis);
        }
        if (lastMillis == 0) {
            throw Objects.requireNonNull(last)
                    .mistake("the last time is the length of the loop, so it must be above 0; " + FORM);
        }
        return new SlotTrace(slots.build().toArray());
    }

    @Override
    public long lengthNanos() {
        return millis[millis.length - 1] * MILLI_NANOS;
    }

    /** A slot's time since the trace's start. */
    long timeNanos(long slot) {
        return Math.floorDiv(slot, millis.length) * lengthNanos()
                + millis[Math.floorMod(slot, millis.length)] * MILLI_NANOS;
    }

    /** The first slot at or after a time since the trace's start. */
    long slotFrom(long traceNanos) {
        // A loop's last slots fall on the instant at which the next loop starts.
        long low = Math.floorDiv(traceNanos - 1, lengthNanos()) * millis.length;
        long high = low + millis.length - 1;
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (timeNanos(middle) < traceNanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
