package dev.backblast.internal.sim;

/** The rows of a whole room at one tick, by slot, in one array. Frames are reused, and grow to their busiest tick. */
public final class Frame {
    private final int width;
    private int[] rows = new int[0];
    private int slots;
    private long tick = Long.MIN_VALUE;

    public Frame(Layout layout) {
        width = layout.width();
    }

    /** Makes this the frame of another tick. The caller fills every slot. */
    public void reset(long newTick, int slotCount) {
        tick = newTick;
        slots = slotCount;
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

    /** The life of the entity in a slot. */
    public int life(int slot) {
        return rows[at(slot) + Layout.LIFE];
    }

    /** The id in a slot, or 0 if it is empty. */
    public int id(int slot) {
        return kind(slot) == Layout.EMPTY ? 0 : rows[at(slot) + Layout.ID];
    }
}
