package dev.backblast.internal.client;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;

/**
 * An entity as it is drawn: a point on the way from one row to another. Only its position is worked out on every frame.
 * Most other fields are never looked at, so they are interpolated when asked for.
 */
public final class DrawnEntity implements EntityView {
    /** How much news there is of an entity at the scene's tick, and so how one that is not predicted is drawn. */
    public enum Source {
        INTERPOLATED,
        EXTRAPOLATED,
        FROZEN
    }

    private static final int[] NO_ROWS = {};
    private static final int NOT_PREDICTED = -1;

    // For those who measure and record. Whoever draws it sets them.
    int slot;
    Source source = Source.INTERPOLATED;
    boolean snapped;

    /** The server's id for an entity that is predicted, which is 0 until it has confirmed a launch. */
    int predictedId = NOT_PREDICTED;

    /** Whether it is the own player. Any other's owner-only fields hold at best a guess, for its moves alone. */
    boolean own;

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
    private int z;
    private boolean hasHeight;

    DrawnEntity(Layout layout) {
        this.layout = layout;
    }

    /** Draws the entity whose row starts at the same index of both arrays. They must hold still until the next call. */
    void place(int[] fromRows, int[] toRows, int rowAt, double share) {
        from = fromRows;
        to = toRows;
        at = rowAt;

        kindCode = from[at + Layout.KIND];
        id = from[at + Layout.ID];
        life = from[at + Layout.LIFE];
        hasHeight = kind().dimensions() == 3;

        slide(share);
    }

    /** Moves to another point between the same two rows. */
    void slide(double share) {
        fraction = (float) share;
        x = Layout.between(from[at + Layout.X], to[at + Layout.X], share);
        y = Layout.between(from[at + Layout.Y], to[at + Layout.Y], share);
        z = hasHeight ? Layout.between(from[at + Layout.Z], to[at + Layout.Z], share) : 0;
    }

    void nudge(int dx, int dy, int dz) {
        x += dx;
        y += dy;
        z += dz;
    }

    /** Adds how often it has come into sight to its life, as {@link Frame#life} does. */
    void setAppearances(int count) {
        life |= count << Layout.LIFE_BITS;
    }

    public int life() {
        return life;
    }

    /** Its slot in the snapshots, or {@link Frame#NO_SLOT} if none has shown it yet. */
    public int slot() {
        return slot;
    }

    public Source source() {
        return source;
    }

    /** Whether it has jumped to this frame's place, by a correction that was too large to blend. */
    public boolean snapped() {
        return snapped;
    }

    /** Whether it is drawn in the present, though it is not the own player. */
    public boolean isPredicted() {
        return predictedId != NOT_PREDICTED;
    }

    public int serverId() {
        return isPredicted() ? predictedId : id;
    }

    @Override
    public int get(Field field) {
        int column = layout.column(kindCode, field);
        if (!own && field.visibility() == Field.Visibility.OWNER) {
            return field.initial();
        } else if (column == Layout.X || column == Layout.Y) {
            return column == Layout.X ? x : y;
        } else if (column == Layout.Z && hasHeight) {
            return z;
        }
        return Layout.between(field, from[at + column], to[at + column], fraction);
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public Kind kind() {
        return layout.kind(kindCode);
    }

    @Override
    public boolean alive() {
        return Layout.alive(life);
    }

    @Override
    public int x() {
        return x;
    }

    @Override
    public int y() {
        return y;
    }

    @Override
    public int z() {
        return z;
    }

    @Override
    public String toString() {
        return kindCode == Layout.EMPTY ? "nothing" : Row.describe(this);
    }
}
