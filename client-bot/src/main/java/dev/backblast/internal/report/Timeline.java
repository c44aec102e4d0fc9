package dev.backblast.internal.report;

import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.MetricName;
import java.util.ArrayList;
import java.util.List;

/** Measurements over time. When the slots run out, each two become one, so a run of any length fits. */
public final class Timeline {
    static final int MAX_SLOTS = 240;

    private final List<Measurements> slots;
    private final int maxSlots;
    private long slotSeconds;
    private double seconds;

    Timeline(int maxSlots) {
        this.slots = new ArrayList<>();
        this.maxSlots = maxSlots;
        this.slotSeconds = 1;
    }

    /** Takes stored slots, which last a power of two seconds. */
    public Timeline(List<Measurements> slots, long slotSeconds, double seconds) {

        this.slots = new ArrayList<>(slots);
        this.maxSlots = MAX_SLOTS;
        this.slotSeconds = slotSeconds;
        this.seconds = seconds;
    }

    /** Adds what was measured in one second of a run that has lasted until {@code untilSeconds}. */
    public void record(long fromSecond, double untilSeconds, Measurements measured) {
        while (fromSecond / slotSeconds >= maxSlots) {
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

    public double startSeconds(int slot) {
        return (double) slot * slotSeconds;
    }

    public double endSeconds(int slot) {
        return Math.min(seconds, startSeconds(slot + 1));
    }

    /** One metric in each slot, or NaN where it had no samples. A count that a slot does not list is zero there. */
    public double[] column(MetricName metric, boolean isCount) {
        return slots.stream()
                .mapToDouble(slot -> slot.allMetrics().valueOrNaN(metric))
                .map(value -> isCount && Double.isNaN(value) ? 0 : value)
                .toArray();
    }

    private void coarsen() {
        for (int i = 0; i + 1 < slots.size(); i++) {
            slots.get(i).add(slots.remove(i + 1));
        }
        slotSeconds *= 2;
    }
}
