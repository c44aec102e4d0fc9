package dev.backblast.internal.report;

import dev.backblast.internal.measure.Measurements;
import java.util.ArrayList;
import java.util.List;

/** Measurements over time. When the slots run out, each two become one, so a run of any length fits. */
public final class Timeline {
    static final int MAX_SLOTS = 240;

    private final List<Measurements> slots;
    private long slotSeconds;
    private double seconds;

    Timeline() {
        this(List.of(), 1, 0);
    }

    public Timeline(List<Measurements> slots, long slotSeconds, double seconds) {
        if (Long.bitCount(slotSeconds) != 1 || slotSeconds < 0) {
            throw new IllegalArgumentException("a slot must last a power of two seconds");
        }
        this.slots = new ArrayList<>(slots);
        this.slotSeconds = slotSeconds;
        this.seconds = seconds;
    }

    /** Adds what was measured from a whole second of the run until {@code untilSeconds}, at most a second later. */
    public void record(long fromSecond, double untilSeconds, Measurements measured) {
        while (fromSecond / slotSeconds >= MAX_SLOTS) {
            coarsen();
        }
        int index = (int) (fromSecond / slotSeconds);
        while (slots.size() <= index) {
            slots.add(new Measurements());
        }
        slots.get(index).add(measured);
        seconds = Math.max(seconds, untilSeconds);
    }

    /** Lays another shard's timeline over this one. */
    void add(Timeline other) {
        while (slotSeconds < other.slotSeconds) {
            coarsen();
        }
        for (int i = 0; i < other.slots.size(); i++) {
            record(i * other.slotSeconds, other.seconds, other.slots.get(i));
        }
    }

    public List<Measurements> slots() {
        return List.copyOf(slots);
    }

    public long slotSeconds() {
        return slotSeconds;
    }

    /** How much of the run is covered. The last slot may be shorter than the others. */
    public double seconds() {
        return seconds;
    }

    private void coarsen() {
        for (int i = 0; i + 1 < slots.size(); i++) {
            slots.get(i).add(slots.remove(i + 1));
        }
        slotSeconds *= 2;
    }
}
