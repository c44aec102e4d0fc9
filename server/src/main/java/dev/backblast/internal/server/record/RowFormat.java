package dev.backblast.internal.server.record;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Layout;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of one track. Each starts with a kind and an id, as in {@link Layout}, and goes on with the kind's columns.
 *
 * @param width the integers in a row, whatever its kind
 * @param columnsByKind by the kind's code
 */
public record RowFormat(int width, List<List<Column>> columnsByKind) {
    static final int FIRST_COLUMN = Layout.LIFE;

    /** What a bot drew has a life, x, y and z where a server's row has them, and then these. */
    public static final int DRAWN_ANGLE = Layout.Z + 1;

    public static final int DRAWN_SOURCE = DRAWN_ANGLE + 1;
    public static final int DRAWN_WIDTH = DRAWN_SOURCE + 1;

    /**
     * One integer of a row.
     *
     * @param velocity the column that moves this one by {@code velocity * scale / tick rate} on each tick, if any does
     */
    record Column(int velocity, int scale) {
        static final Column PLAIN = new Column(-1, 0);

        boolean isMoved() {
            return velocity >= 0;
        }
    }

    /** The server's rows: the life, and every field whoever may see it. */
    static RowFormat of(Layout layout) {
        return new RowFormat(
                layout.width(),
                IntStream.rangeClosed(0, layout.kinds())
                        .mapToObj(code -> Stream.concat(
                                        Stream.of(Column.PLAIN),
                                        Stream.of(layout.fields(code)).map(RowFormat::column))
                                .toList())
                        .toList());
    }

    static RowFormat drawn(Layout layout) {
        return new RowFormat(
                DRAWN_WIDTH,
                Collections.nCopies(layout.kinds() + 1, Collections.nCopies(DRAWN_WIDTH - FIRST_COLUMN, Column.PLAIN)));
    }

    private static Column column(Field field) {
        Field velocity = field.velocity();
        return velocity == null
                ? Column.PLAIN
                : new Column(Layout.FIELDS - FIRST_COLUMN + velocity.index(), field.velocityScale());
    }
}
