package dev.backblast.internal.sim;

import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a schema's integers lie in a row. Every entity is one row, so copying, comparing and coding need no objects.
 *
 * <pre>
 * | kind | id | life | x | y | other fields ... | input fields ... (players only) |
 * </pre>
 *
 * <p>{@code life} counts deaths and respawns: it is odd while the entity is dead, and a change means a teleport.
 */
public final class Layout {
    public static final int KIND = 0;
    public static final int ID = 1;
    public static final int LIFE = 2;
    public static final int FIELDS = 3;
    public static final int X = FIELDS;
    public static final int Y = FIELDS + 1;

    /** The {@link #KIND} of a row that holds no entity. The schema's kinds count from 1, the player's first. */
    public static final int EMPTY = 0;

    public static final int PLAYER = 1;
    public static final int LIFE_BITS = 6;

    private final Schema schema;
    private final int tickRate;
    private final Field[][] fields;
    private final int[][] initialRows;
    private final int inputColumn;
    private final int width;

    Layout(Schema schema, int tickRate) {
        this.schema = schema;
        this.tickRate = tickRate;
        List<Kind> kinds = schema.entities();
        fields = new Field[kinds.size() + 1][0];
        for (int code = PLAYER; code <= kinds.size(); code++) {
            List<Field> input = code == PLAYER ? schema.input().fields() : List.of();
            fields[code] =
                    Stream.concat(kind(code).fields().stream(), input.stream()).toArray(Field[]::new);
        }
        inputColumn = FIELDS + schema.player().fields().size();
        width = FIELDS + Arrays.stream(fields).mapToInt(row -> row.length).max().orElseThrow();
        initialRows = new int[fields.length][width];
        for (int code = 0; code < fields.length; code++) {
            initialRows[code][KIND] = code;
            for (int i = 0; i < fields[code].length; i++) {
                initialRows[code][FIELDS + i] = fields[code][i].initial();
            }
        }
    }

    public Schema schema() {
        return schema;
    }

    /** The integers in a row. */
    public int width() {
        return width;
    }

    /** Where a player's input starts. */
    public int inputColumn() {
        return inputColumn;
    }

    public int inputWidth() {
        return schema.input().fields().size();
    }

    public Kind kind(int code) {
        return schema.entities().get(code - 1);
    }

    /** A kind's code, or {@link #EMPTY} if it is not one of the schema's entities. */
    public int code(Kind kind) {
        return schema.entities().indexOf(kind) + 1;
    }

    /** The field in each column from {@link #FIELDS} on. Callers do not change the array. */
    public Field[] fields(int code) {
        return fields[code];
    }

    /** Fills a row with a kind's initial values. */
    public void reset(int code, int[] rows, int at) {
        System.arraycopy(initialRows[code], 0, rows, at, width);
    }

    /** How far a velocity moves its field in one tick. */
    public long step(Field moved, int velocity) {
        return (long) velocity * moved.velocityScale() / tickRate;
    }

    /** Writes to {@code out} what is drawn a fraction of the way from one row of an entity to another. */
    public void interpolate(int[] from, int fromAt, int[] to, int toAt, double fraction, int[] out) {
        System.arraycopy(from, fromAt, out, 0, width);
        Field[] columns = fields[out[KIND]];
        for (int i = 0; i < columns.length; i++) {
            int start = out[FIELDS + i];
            int change = to[toAt + FIELDS + i] - start;
            Field field = columns[i];
            if (change != 0 && field.interpolation() != Field.Interpolation.STEP) {
                if (field.interpolation() == Field.Interpolation.ANGLE) {
                    change = Math.floorMod(change + Fixed.TURN / 2, Fixed.TURN) - Fixed.TURN / 2;
                }
                out[FIELDS + i] = field.confine(start + Math.round(change * fraction));
            }
        }
    }

    /** The distance between two rows' positions, in the game's units. */
    public static double distance(int[] a, int[] b) {
        return length(a[X] - b[X], a[Y] - b[Y]);
    }

    public static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }

    public static boolean alive(int life) {
        return (life & 1) == 0;
    }
}
