package dev.backblast.internal.sim;

import dev.backblast.game.World;
import java.util.Arrays;

/** The rows of a whole room at one tick, by slot, in one array. Frames are reused, and grow to their busiest tick. */
public final class Frame {
    /** The slot of one who has none: a spectator. */
    public static final int NO_SLOT = World.MAX_ENTITIES;

    private final int width;
    private int[] rows = new int[0];
    private byte[] appearances = {};
    private int slots;
    private long tick = Long.MIN_VALUE;

    public Frame(Layout layout) {
        width = layout.width();
    }

    /** Makes this the frame of another tick. The caller fills every slot. */
    public void reset(long newTick, int slotCount) {
        tick = newTick;
        slots = slotCount;
        Arrays.fill(appearances, (byte) 0);
        if (rows.length < slotCount * width) {
            rows = new int[(slotCount + 8) * width];
        }
    }

    public long tick() {
        return tick;
    }

    public int slots() {
        return slots;
    }

    public int[] rows() {
        return rows;
    }

    /** Where a slot's row starts in {@link #rows}. */
    public int at(int slot) {
        return slot * width;
    }

    /** The kind in a slot, which is {@link Layout#EMPTY} beyond the last one. */
    public int kind(int slot) {
        return slot < slots ? rows[at(slot) + Layout.KIND] : Layout.EMPTY;
    }

    /**
     * The life of the entity in a slot. On a client it also changes each time that the entity comes back into sight, so
     * that this is drawn as a teleport is.
     */
    public int life(int slot) {
        return rows[at(slot) + Layout.LIFE] | appearances(slot) << Layout.LIFE_BITS;
    }

    /** The low bits of how often the entity in a slot has come back into a client's sight. */
    public int appearances(int slot) {
        return slot < appearances.length ? appearances[slot] : 0;
    }

    public void setAppearances(int slot, int count) {
        if (count != appearances(slot)) {
            appearances = slot < appearances.length ? appearances : Arrays.copyOf(appearances, slots + 8);
            appearances[slot] = (byte) count;
        }
    }

    /** The id in a slot, or 0 if it is empty. */
    public int id(int slot) {
        return kind(slot) == Layout.EMPTY ? 0 : rows[at(slot) + Layout.ID];
    }
}
