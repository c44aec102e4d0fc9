package dev.backblast.internal.sim;

import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a schema's integers lie in a row. Every entity is one row, so copying, comparing and coding need no objects.
 *
 * <pre>
 * | kind | id | life | x | y | z, if it has one | other fields ... | input fields ... (players only) |
 * </pre>
 *
 * <p>The low bits of {@code life} count deaths and respawns, so it is odd while the entity is dead. The bits above them
 * count teleports. The room-wide fields, if the game has any, are a row of a kind of their own in slot 0.
 */
public final class Layout {
    public static final int KIND = 0;
    public static final int ID = 1;
    public static final int LIFE = 2;
    public static final int FIELDS = 3;
    public static final int X = FIELDS;
    public static final int Y = FIELDS + 1;
    public static final int Z = FIELDS + 2;

    /** The {@link #KIND} of a row that holds no entity. The schema's kinds count from 1, the player's first. */
    public static final int EMPTY = 0;

    public static final int PLAYER = 1;
    public static final int LIVES_BITS = 6;
    public static final int LIFE_BITS = LIVES_BITS + 4;

    private final Schema schema;
    private final int tickRate;
    private final Kind[] kinds;
    private final Field[][] fields;
    private final int[][] initialRows;
    private final int inputColumn;
    private final int width;
    private final boolean steps;

    // By the kind's code.
    private final boolean[] predictedByAll;
    private final boolean[] stepped;
    private final int[] sentBits;

    Layout(Schema schema, int tickRate) {
        this.schema = schema;
        this.tickRate = tickRate;
        kinds = Stream.concat(
                        schema.entities().stream(),
                        schema.room().map(Stream::of).orElse(Stream.empty()))
                .toArray(Kind[]::new);
        fields = new Field[kinds.length + 1][0];
        for (int code = PLAYER; code <= kinds.length; code++) {
            List<Field> input = code == PLAYER ? schema.input().fields() : List.of();
            fields[code] =
                    Stream.concat(kind(code).fields().stream(), input.stream()).toArray(Field[]::new);
        }
        inputColumn = FIELDS + schema.player().fields().size();
        width = FIELDS + Arrays.stream(fields).mapToInt(row -> row.length).max().orElse(0);
        initialRows = new int[fields.length][width];
        for (int code = 0; code < fields.length; code++) {
            initialRows[code][KIND] = code;
            for (int i = 0; i < fields[code].length; i++) {
                initialRows[code][FIELDS + i] = fields[code][i].initial();
            }
        }
        predictedByAll = new boolean[fields.length];
        stepped = new boolean[fields.length];
        sentBits = new int[fields.length];
        for (int code = PLAYER; code <= kinds.length; code++) {
            predictedByAll[code] = schema.isPredicted(kind(code));
            stepped[code] = code != PLAYER && (predictedByAll[code] || schema.isPredictedByOwner(kind(code)));
            sentBits[code] = sentBits(List.of(fields[code]));
        }
        steps = Stream.of(kinds).anyMatch(kind -> stepped[code(kind)]);
    }

    public Schema schema() {
        return schema;
    }

    public int tickRate() {
        return tickRate;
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

    /** The kinds that have rows. Their codes run from 1 up to this. */
    public int kinds() {
        return kinds.length;
    }

    /** Whether slot 0 holds the room-wide fields. */
    public boolean hasState() {
        return schema.room().isPresent();
    }

    public void requireState() {
        if (!hasState()) {
            throw new IllegalStateException("the schema has no room-wide fields; give them to Schema.Builder.room");
        }
    }

    /** Whether any field of a kind's rows is sent to just this audience. */
    public boolean has(int code, Field.Visibility audience) {
        return Stream.of(fields[code]).anyMatch(field -> field.visibility() == audience);
    }

    /** Whether every player who sees an entity of a kind predicts it. */
    public boolean isPredictedByAll(int code) {
        return predictedByAll[code];
    }

    /** Whether {@link Game#step} moves the entities of a kind. */
    public boolean isStepped(int code) {
        return stepped[code];
    }

    /** Whether it moves those of any kind. */
    public boolean steps() {
        return steps;
    }

    /** Whether a client predicts more than its own player. */
    public boolean predictsOthers() {
        return steps || predictedByAll[PLAYER];
    }

    /** The bits of a kind's fields, sent whole. */
    public int sentBits(int code) {
        return sentBits[code];
    }

    public static int sentBits(List<Field> fields) {
        return fields.stream()
                .filter(field -> field.visibility() != Field.Visibility.SERVER)
                .mapToInt(Layout::bits)
                .sum();
    }

    /** The bits that a field's range needs. */
    public static int bits(Field field) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(field.max() - field.min());
    }

    public Kind kind(int code) {
        return kinds[code - 1];
    }

    public int code(Kind kind) {
        for (int code = PLAYER; code <= kinds.length; code++) {
            if (kinds[code - 1] == kind) {
                return code;
            }
        }
        throw new IllegalArgumentException("entity '" + kind + "' is not in the schema");
    }

    /** Where a field lies in a row of a kind. A player's row has the input fields too. */
    public int column(int code, Field field) {
        if (field.kind() == kind(code)) {
            return FIELDS + field.index();
        }
        if (code == PLAYER && field.kind() == schema.input()) {
            return inputColumn + field.index();
        }
        throw Tuple.foreign(field, kind(code));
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

    /** How far a field of a row moves in one tick, which is zero unless it has a velocity. */
    public double speed(Field field, int[] rows, int at) {
        Field velocity = field.velocity();
        return velocity == null ? 0 : (double) step(field, rows[at + FIELDS + velocity.index()]);
    }

    /** Writes to {@code out} what is drawn a fraction of the way from one row of an entity to another. */
    public void interpolate(int[] from, int fromAt, int[] to, int toAt, double fraction, int[] out) {
        System.arraycopy(from, fromAt, out, 0, width);
        Field[] columns = fields[out[KIND]];
        for (int i = 0; i < columns.length; i++) {
            out[FIELDS + i] = between(columns[i], out[FIELDS + i], to[toAt + FIELDS + i], fraction);
        }
    }

    /** One field's value a fraction of the way from one to another. */
    public static int between(Field field, int from, int to, double fraction) {
        if (from == to || field.interpolation() == Field.Interpolation.STEP) {
            return from;
        }
        if (field.interpolation() == Field.Interpolation.LINEAR) {
            return between(from, to, fraction);
        }
        int full = field.max() + 1;
        int turn = Math.floorMod(to - from + full / 2, full) - full / 2;
        return field.confine(between(from, from + turn, fraction));
    }

    public static int between(int from, int to, double fraction) {
        return from + (int) Math.rint((to - from) * fraction);
    }

    /** The distance between two rows' positions, in the game's units. */
    public double distance(int[] a, int[] b) {
        return distance(a, 0, b, 0);
    }

    public double distance(int[] a, int aAt, int[] b, int bAt) {
        return length(a[aAt + X] - b[bAt + X], a[aAt + Y] - b[bAt + Y], z(a, aAt) - z(b, bAt));
    }

    /** A row's z, which is 0 in two dimensions. */
    public int z(int[] rows, int at) {
        return kind(rows[at + KIND]).dimensions() == 3 ? rows[at + Z] : 0;
    }

    public static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }

    /** Whether an entity went from one life to the other along a path. A death is a place on it, and all else a jump. */
    public static boolean continues(int fromLife, int toLife) {
        return toLife == fromLife || toLife == (fromLife | 1);
    }

    /** Whether two lives have no respawn or teleport between them, whichever came first. One may be the other's end. */
    public static boolean onOnePath(int life, int otherLife) {
        return (life | 1) == (otherLife | 1);
    }

    /** Which life an entity is in, however often it has teleported. */
    public static int lives(int life) {
        return life & ((1 << LIVES_BITS) - 1);
    }

    public static boolean alive(int life) {
        return (life & 1) == 0;
    }
}
