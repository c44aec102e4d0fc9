package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.sim.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The order in which snapshots list a room's entities. A client knows an entity by its <em>place</em> in this, since the
 * server's own slots would count what is hidden. An entity takes the first free place when it comes into sight, and keeps
 * it until it goes out of sight.
 */
final class Lineup {
    static final int NONE = -1;

    private final boolean hasState;

    /** For each place, its slot. */
    private int[] slots = {};

    private int length;

    // For each slot: its place, the id of the entity that has it, and the frame on which that took it.
    private int[] places = {};
    private int[] ids = {};
    private long[] since = {};

    Lineup(boolean hasState) {
        this.hasState = hasState;
    }

    /** This one without those who came on a frame. */
    Lineup before(long frameNumber) {
        Lineup copy = new Lineup(hasState);
        copy.slots = slots.clone();
        copy.length = length;
        copy.places = places.clone();
        copy.ids = ids.clone();
        copy.since = since.clone();
        copy.keepOnly(slot -> since[slot] < frameNumber);
        return copy;
    }

    /**
     * Takes the next frame, and its slots that are in sight. Newcomers go by their age in {@code everything}, and then
     * by id.
     */
    void update(Frame frame, long frameNumber, BitSet shown, Lineup everything) {
        keepOnly(slot -> shown.get(slot) && frame.id(slot) == ids[slot]);
        growTo(frame.slots());
        List<Integer> newcomers = new ArrayList<>();
        for (int slot = shown.nextSetBit(0); slot >= 0; slot = shown.nextSetBit(slot + 1)) {
            if (places[slot] == NONE) {
                newcomers.add(slot);
                ids[slot] = frame.id(slot);
                since[slot] = frameNumber;
            }
        }
        // The room-wide fields come first.
        newcomers.sort(Comparator.<Integer>comparingLong(slot -> slot == 0 && hasState ? -1 : everything.since[slot])
                .thenComparingInt(frame::id));
        int place = 0;
        for (int slot : newcomers) {
            while (slots[place] != NONE) {
                place++;
            }
            slots[place] = slot;
            places[slot] = place;
            length = Math.max(length, place + 1);
        }
    }

    /** One past the last place that is taken. */
    int length() {
        return length;
    }

    /** The slot that has a place, or {@link #NONE}. */
    int slotAt(int place) {
        return slots[place];
    }

    int placeOf(int slot) {
        return places[slot];
    }

    /** The frame on which the entity in a slot took its place. */
    long since(int slot) {
        return since[slot];
    }

    private void keepOnly(IntPredicate stays) {
        int end = 0;
        for (int place = 0; place < length; place++) {
            int slot = slots[place];
            if (slot != NONE && stays.test(slot)) {
                end = place + 1;
            } else if (slot != NONE) {
                slots[place] = NONE;
                places[slot] = NONE;
            }
        }
        length = end;
    }

    private void growTo(int count) {
        int known = slots.length;
        if (count > known) {
            slots = Arrays.copyOf(slots, count);
            places = Arrays.copyOf(places, count);
            ids = Arrays.copyOf(ids, count);
            since = Arrays.copyOf(since, count);
            Arrays.fill(slots, known, count, NONE);
            Arrays.fill(places, known, count, NONE);
        }
    }
}
