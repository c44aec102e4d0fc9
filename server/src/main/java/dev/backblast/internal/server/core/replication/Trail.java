package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;

/** One player's row after each recent tick. A client draws itself between ticks, which snapshots are too sparse for. */
final class Trail {
    private final Layout layout;
    private final int capacity;
    private final int[] rows;
    private long newest;
    private int size;

    /** Keeps at least so many ticks before the newest. */
    Trail(Layout layout, int ticks) {
        this.layout = layout;
        capacity = 2 * Integer.highestOneBit(Math.max(1, ticks));
        rows = new int[capacity * layout.width()];
    }

    /** Takes the row after a tick, which follows the last. */
    void add(long tick, Row player) {
        newest = tick;
        size = Math.min(size + 1, capacity);
        System.arraycopy(player.values(), 0, rows, at(tick), layout.width());
    }

    /** The player as a client draws it at a tick, or at the nearest that is kept of its newest life. */
    Row drawnAt(double tick) {
        long oldest = newest;
        while (oldest > tick
                && newest - oldest + 1 < size
                && Layout.lives(life(oldest - 1)) == Layout.lives(life(newest))) {
            oldest--;
        }
        long later = Math.min(newest, Math.max(oldest, (long) Math.ceil(tick)));
        boolean between = later > oldest && life(oldest) == life(later);
        Row drawn = new Row(layout);
        layout.interpolate(rows, at(later), rows, at(oldest), between ? later - tick : 0, drawn.values());
        return drawn;
    }

    private int life(long tick) {
        return rows[at(tick) + Layout.LIFE];
    }

    private int at(long tick) {
        return (int) (tick & (capacity - 1)) * layout.width();
    }
}
