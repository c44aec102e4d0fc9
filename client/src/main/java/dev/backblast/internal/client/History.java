package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Rings;
import dev.backblast.internal.sim.Row;

/** One entity's row after each recent input, as the secondary context had it. */
final class History {
    private final Layout layout;
    private int[] rows;
    private int capacity;
    private long oldest = Long.MAX_VALUE;

    History(Layout layout, int capacity) {
        this.layout = layout;
        this.capacity = capacity;
        rows = new int[capacity * layout.width()];
    }

    int[] rows() {
        return rows;
    }

    /** Where the row of an input starts. */
    int at(long number) {
        return ((int) number & (capacity - 1)) * layout.width();
    }

    void grow(long newest) {
        rows = Rings.doubled(rows, capacity, newest);
        capacity *= 2;
    }

    void put(long number, Row row, boolean exists) {
        int at = at(number);
        oldest = Math.min(oldest, number);
        System.arraycopy(row.values(), 0, rows, at, layout.width());
        rows[at + Layout.KIND] = exists ? row.code() : Layout.EMPTY;
    }

    /** Whether the entity existed after an input, which is within the ring. */
    boolean has(long number) {
        return number >= oldest && rows[at(number) + Layout.KIND] != Layout.EMPTY;
    }

    /** Whether the server's row after an input was predicted otherwise, in what every client is sent. */
    boolean differsInPublic(long number, Row row) {
        if (!has(number)) {
            return number >= oldest;
        }
        int at = at(number);
        Field[] fields = layout.fields(row.code());
        boolean differs = rows[at + Layout.LIFE] != row.values()[Layout.LIFE];
        for (int i = 0; i < fields.length && !differs; i++) {
            differs = fields[i].visibility() == Field.Visibility.EVERYONE
                    && rows[at + Layout.FIELDS + i] != row.values()[Layout.FIELDS + i];
        }
        return differs;
    }

    /** How far it went in a tick, up to an input. That takes two ticks to tell, since one could be a jolt. */
    double speed(long number) {
        return Math.min(stride(number), stride(number - 1));
    }

    private double stride(long number) {
        int at = at(number);
        int before = at(number - 1);
        boolean went = has(number - 1) && has(number) && rows[before + Layout.LIFE] == rows[at + Layout.LIFE];
        return went ? layout.distance(rows, before, rows, at) : 0;
    }
}
