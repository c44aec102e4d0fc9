package dev.backblast.internal.message;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Codes the fields of an entity that one audience sees, whole or against a baseline row. The schema drives it.
 *
 * <pre>
 * whole:  each field
 * delta:  0    everything is as expected
 *         1    then 0, or 1 and a delta for each quiet field; then a delta for each lively field
 * </pre>
 *
 * <p>Quiet fields (health, scores) change rarely, so together they cost one bit. Lively ones are the interpolated
 * fields and the input. A field with a velocity comes last and is expected on its course, so a rocket in flight costs a
 * single bit.
 */
final class EntityCodec {
    private static final Field LIFE = Field.of("life", 0, (1 << Layout.LIFE_BITS) - 1);
    private static final int NO_VELOCITY = -1;

    private record Column(int index, int velocityIndex, FieldCodec codec) {}

    private final Layout layout;
    private final Column[] quiet;
    private final Column[] lively;

    EntityCodec(Layout layout, int kind, Field.Visibility audience) {
        this.layout = layout;
        List<Column> quietColumns = new ArrayList<>();
        List<Column> livelyColumns = new ArrayList<>();
        if (audience == Field.Visibility.EVERYONE) {
            quietColumns.add(new Column(Layout.LIFE, NO_VELOCITY, new FieldCodec(LIFE)));
        }
        Field[] fields = layout.fields(kind);
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            Field velocity = field.velocity();
            if (field.visibility() == audience) {
                boolean isLively = field.interpolation() != Field.Interpolation.STEP
                        || field.kind() == layout.schema().input();
                int velocityIndex = velocity == null ? NO_VELOCITY : Layout.FIELDS + velocity.index();
                (isLively ? livelyColumns : quietColumns)
                        .add(new Column(Layout.FIELDS + i, velocityIndex, new FieldCodec(field)));
            }
        }
        livelyColumns.sort(Comparator.comparing(column -> column.velocityIndex != NO_VELOCITY));
        quiet = quietColumns.toArray(new Column[0]);
        lively = livelyColumns.toArray(new Column[0]);
    }

    void writeWhole(int[] rows, int at, BitBuffer out) {
        for (Column column : quiet) {
            column.codec.writeWhole(rows[at + column.index], out);
        }
        for (Column column : lively) {
            column.codec.writeWhole(rows[at + column.index], out);
        }
    }

    void readWhole(int[] rows, int at, BitBuffer in) {
        for (Column column : quiet) {
            rows[at + column.index] = column.codec.readWhole(in);
        }
        for (Column column : lively) {
            rows[at + column.index] = column.codec.readWhole(in);
        }
    }

    /** Gives the fields their initial values, as they are for whoever is not sent them. */
    void reset(int[] rows, int at) {
        for (Column[] columns : List.of(quiet, lively)) {
            for (Column column : columns) {
                rows[at + column.index] = column.codec.field().initial();
            }
        }
    }

    /** Writes a row against the same entity's row of {@code age} ticks before. */
    void writeDelta(int[] rows, int at, int[] base, int baseAt, int age, BitBuffer out) {
        int start = out.length();
        boolean changed = false;
        for (Column column : quiet) {
            changed |= rows[at + column.index] != base[baseAt + column.index];
        }
        out.writeBit(true);
        out.writeBit(changed);
        if (changed) {
            for (Column column : quiet) {
                column.codec.writeDelta(rows[at + column.index], base[baseAt + column.index], out);
            }
        }
        for (Column column : lively) {
            changed |= column.codec.writeDelta(
                    rows[at + column.index], expected(column, rows, at, base, baseAt, age), out);
        }
        if (!changed) {
            out.truncate(start);
            out.writeBit(false);
        }
    }

    /** Reads into a row that starts as a copy of the baseline's. */
    void readDelta(int[] rows, int at, int[] base, int baseAt, int age, BitBuffer in) {
        boolean changed = in.readBit();
        if (changed && in.readBit()) {
            for (Column column : quiet) {
                rows[at + column.index] = column.codec.readDelta(base[baseAt + column.index], in);
            }
        }
        for (Column column : lively) {
            int expected = expected(column, rows, at, base, baseAt, age);
            rows[at + column.index] = changed ? column.codec.readDelta(expected, in) : expected;
        }
    }

    /** The baseline's value, moved as a steady change from the old velocity to the new one would move it. */
    private int expected(Column column, int[] rows, int at, int[] base, int baseAt, int age) {
        int old = base[baseAt + column.index];
        if (column.velocityIndex == NO_VELOCITY) {
            return old;
        }
        Field field = column.codec.field();
        long oldStep = layout.step(field, base[baseAt + column.velocityIndex]);
        long newStep = layout.step(field, rows[at + column.velocityIndex]);
        return field.confine(old + (oldStep * (age - 1) + newStep * (age + 1)) / 2);
    }
}
