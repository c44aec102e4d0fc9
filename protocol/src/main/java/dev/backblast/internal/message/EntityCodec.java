package dev.backblast.internal.message;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Codes the fields of an entity that one audience sees, against a baseline row or else against their initial values. The
 * schema drives it.
 *
 * <pre>
 * 0        everything is as expected
 * 1 0      the lively fields
 * 1 1 0    the quiet fields, then the lively ones
 * 1 1 1    each field whole, where that is shorter
 *
 * fields:  up to 16: a delta for each
 *          more: for each half, 0 if it is as expected, or else 1 and its fields
 * </pre>
 *
 * <p>Quiet fields (health, scores) change rarely, so together they cost one bit. Lively ones are the interpolated
 * fields and the input. A field with a velocity comes last and is expected on its course, so a rocket in flight costs a
 * single bit.
 */
final class EntityCodec {
    private static final Field LIFE = Field.of("life", 0, (1 << Layout.LIFE_BITS) - 1);
    private static final int NO_VELOCITY = -1;
    private static final int MAX_UNSPLIT = 16;
    private static final int WHOLE = 0b111;
    private static final int WHOLE_BITS = 3;

    private record Column(int index, int velocityIndex, FieldCodec codec) {}

    /** The row that starts at {@code at}, as it was {@code age} ticks ago. */
    @SuppressWarnings("ArrayRecordComponent") // Baselines are never compared.
    record Baseline(int[] rows, int at, int age) {}

    /** For an entity that the client does not know yet. */
    final Baseline initial;

    private final Layout layout;

    /** The quiet ones, then the lively. */
    private final Column[] columns;

    private final int firstLively;
    private final int mostBits;

    EntityCodec(Layout layout, int kind, Field.Visibility audience) {
        this.layout = layout;
        initial = new Baseline(new int[layout.width()], 0, 0);
        layout.reset(kind, initial.rows, 0);
        List<Column> quiet = new ArrayList<>();
        List<Column> lively = new ArrayList<>();
        if (audience == Field.Visibility.EVERYONE) {
            quiet.add(new Column(Layout.LIFE, NO_VELOCITY, new FieldCodec(LIFE)));
        }
        Field[] fields = layout.fields(kind);
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            Field velocity = field.velocity();
            if (field.visibility() == audience) {
                boolean isLively = field.interpolation() != Field.Interpolation.STEP
                        || field.kind() == layout.schema().input();
                int velocityIndex = velocity == null ? NO_VELOCITY : Layout.FIELDS + velocity.index();
                (isLively ? lively : quiet).add(new Column(Layout.FIELDS + i, velocityIndex, new FieldCodec(field)));
            }
        }
        lively.sort(Comparator.comparing(column -> column.velocityIndex != NO_VELOCITY));
        firstLively = quiet.size();
        columns = Stream.concat(quiet.stream(), lively.stream()).toArray(Column[]::new);
        mostBits = WHOLE_BITS
                + Stream.of(columns)
                        .mapToInt(column -> Layout.bits(column.codec.field()))
                        .sum();
    }

    /** Gives the fields their initial values, as they are for whoever is not sent them. */
    void reset(int[] rows, int at) {
        for (Column column : columns) {
            rows[at + column.index] = initial.rows[column.index];
        }
    }

    void write(int[] rows, int at, Baseline base, BitBuffer out) {
        int start = out.length();
        boolean quietChanged = differ(0, firstLively, rows, at, base);
        out.writeBit(true);
        out.writeBit(quietChanged);
        if (quietChanged) {
            out.writeBit(false);
            writeDeltas(0, firstLively, rows, at, base, out);
        }
        if (!writeDeltas(firstLively, columns.length, rows, at, base, out) && !quietChanged) {
            out.truncate(start);
            out.writeBit(false);
        } else if (out.length() - start > mostBits) { // A schema's limits go by whole fields.
            out.truncate(start);
            out.write(WHOLE, WHOLE_BITS);
            for (Column column : columns) {
                column.codec.writeWhole(rows[at + column.index], out);
            }
        }
    }

    void read(int[] rows, int at, Baseline base, BitBuffer in) {
        boolean changed = in.readBit();
        boolean quietChanged = changed && in.readBit();
        if (quietChanged && in.readBit()) {
            for (Column column : columns) {
                rows[at + column.index] = column.codec.readWhole(in);
            }
        } else {
            readDeltas(0, firstLively, quietChanged, rows, at, base, in);
            readDeltas(firstLively, columns.length, changed, rows, at, base, in);
        }
    }

    /** Returns whether any of the columns is not as expected. */
    private boolean writeDeltas(int from, int to, int[] rows, int at, Baseline base, BitBuffer out) {
        if (to - from > MAX_UNSPLIT) {
            boolean first = writeHalf(from, (from + to) / 2, rows, at, base, out);
            return writeHalf((from + to) / 2, to, rows, at, base, out) || first;
        }
        boolean changed = false;
        for (int i = from; i < to; i++) {
            Column column = columns[i];
            changed |= column.codec.writeDelta(rows[at + column.index], expected(column, rows, at, base), out);
        }
        return changed;
    }

    private boolean writeHalf(int from, int to, int[] rows, int at, Baseline base, BitBuffer out) {
        boolean changed = differ(from, to, rows, at, base);
        out.writeBit(changed);
        return changed && writeDeltas(from, to, rows, at, base, out);
    }

    private void readDeltas(int from, int to, boolean changed, int[] rows, int at, Baseline base, BitBuffer in) {
        if (changed && to - from > MAX_UNSPLIT) {
            readDeltas(from, (from + to) / 2, in.readBit(), rows, at, base, in);
            readDeltas((from + to) / 2, to, in.readBit(), rows, at, base, in);
            return;
        }
        for (int i = from; i < to; i++) {
            Column column = columns[i];
            int expected = expected(column, rows, at, base);
            rows[at + column.index] = changed ? column.codec.readDelta(expected, in) : expected;
        }
    }

    private boolean differ(int from, int to, int[] rows, int at, Baseline base) {
        for (int i = from; i < to; i++) {
            if (rows[at + columns[i].index] != expected(columns[i], rows, at, base)) {
                return true;
            }
        }
        return false;
    }

    /** The baseline's value, moved as a steady change from the old velocity to the new one would move it. */
    private int expected(Column column, int[] rows, int at, Baseline base) {
        int old = base.rows[base.at + column.index];
        if (column.velocityIndex == NO_VELOCITY) {
            return old;
        }
        Field field = column.codec.field();
        long oldStep = layout.step(field, base.rows[base.at + column.velocityIndex]);
        long newStep = layout.step(field, rows[at + column.velocityIndex]);
        return field.confine(old + (oldStep * (base.age - 1) + newStep * (base.age + 1)) / 2);
    }
}
