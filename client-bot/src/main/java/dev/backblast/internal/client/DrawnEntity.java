package dev.backblast.internal.client;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;

/**
 * An entity as it is drawn: a point on the way from one row to another. Only its position is worked out on every frame.
 * Most other fields are never looked at, so they are interpolated when asked for.
 */
class DrawnEntity implements EntityView {
    private static final int[] NO_ROWS = {};

    private final Layout layout;
    private int[] from = NO_ROWS;
    private int[] to = NO_ROWS;
    private int at;
    private float fraction;
    private int kindCode;
    private int id;
    private int life;
    private int x;
    private int y;

    // The ends of the way, kept here to spare each frame a trip to the rows.
    private int fromX;
    private int fromY;
    private int toX;
    private int toY;

    DrawnEntity(Layout layout) {
        this.layout = layout;
    }

    /** Draws the entity whose row starts at the same index of both arrays. They must hold still until the next call. */
    final void place(int[] fromRows, int[] toRows, int rowAt, double share) {
        // Storing a reference makes work for the collector, and these change only once a snapshot.
        if (from != fromRows || to != toRows) {
            from = fromRows;
            to = toRows;
        }
        at = rowAt;

        kindCode = from[at + Layout.KIND];
        id = from[at + Layout.ID];
        life = from[at + Layout.LIFE];
        fromX = from[at + Layout.X];
        fromY = from[at + Layout.Y];
        toX = to[at + Layout.X];
        toY = to[at + Layout.Y];
        slide(share);
    }

    /** Moves to another point between the same two rows. */
    final void slide(double share) {
        fraction = (float) share;
        x = Layout.between(fromX, toX, share);
        y = Layout.between(fromY, toY, share);
    }

    final void nudge(int dx, int dy) {
        x += dx;
        y += dy;
    }

    final int life() {
        return life;
    }

    @Override
    public final int get(Field field) {
        int column = layout.column(kindCode, field);
        if (column == Layout.X || column == Layout.Y) {
            return column == Layout.X ? x : y;
        }
        return Layout.between(field, from[at + column], to[at + column], fraction);
    }

    @Override
    public final int id() {
        return id;
    }

    @Override
    public final Kind kind() {
        return layout.kind(kindCode);
    }

    @Override
    public final boolean alive() {
        return Layout.alive(life);
    }

    @Override
    public final int x() {
        return x;
    }

    @Override
    public final int y() {
        return y;
    }

    @Override
    public String toString() {
        return kindCode == Layout.EMPTY ? "nothing" : Row.describe(this);
    }
}
