package dev.backblast.internal.server.core.world;

import dev.backblast.game.Entity;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A room's rows, by slot and by kind. A slot is reused at once, but a row never is, since the rules may have kept it. */
final class EntityTable {
    private final Layout layout;
    private final Lots lots;
    private final List<Row> slots = new ArrayList<>();
    private final List<Roster> rosters = new ArrayList<>();

    /** Stands in every free slot. */
    private final Row nothing;

    EntityTable(Layout layout, Lots lots) {
        this.layout = layout;
        this.lots = lots;
        this.nothing = new Row(layout);
        nothing.values()[Layout.KIND] = Layout.EMPTY;
        IntStream.range(0, layout.kinds()).forEach(unused -> rosters.add(new Roster()));
    }

    Row row(int slot) {
        return slots.get(slot);
    }

    /** The entities of one kind, oldest first. */
    List<Entity> of(int code) {
        return rosters.get(code - 1);
    }

    /** Callers do not change the list. */
    List<Row> players() {
        return rosters.get(Layout.PLAYER - 1).rows;
    }

    /** The entities that {@code Game.step} moves. */
    List<Row> stepped() {
        List<Row> rows = new ArrayList<>();
        for (int code = Layout.PLAYER; code <= layout.kinds(); code++) {
            if (layout.isStepped(code)) {
                rows.addAll(rosters.get(code - 1).rows);
            }
        }
        return rows;
    }

    @Nullable
    Row find(int id) {
        for (Row row : slots) {
            if (row.id() == id && row != nothing) {
                return row;
            }
        }
        return null;
    }

    /** Makes an entity with its initial values and an id by {@link Lots#takeId}, and returns its slot. */
    int occupy(int code, long tick, int lane) {
        Row row = new Row(layout, code, lots.takeId(tick, lane, code));
        rosters.get(code - 1).rows.add(row);
        int slot = slots.indexOf(nothing);
        if (slot < 0) {
            slots.add(row);
            return slots.size() - 1;
        }
        slots.set(slot, row);
        return slot;
    }

    /** Returns false if the entity was gone already. */
    boolean vacate(Row row) {
        boolean present = rosters.get(row.code() - 1).rows.remove(row);
        if (present) {
            slots.set(slots.indexOf(row), nothing);
            lots.returnId(row.id());
            row.retire();
        }
        return present;
    }

    void capture(long tick, Frame frame) {
        int used = slots.size();
        while (used > 0 && slots.get(used - 1) == nothing) {
            used--;
        }
        frame.reset(tick, used);
        for (int slot = 0; slot < used; slot++) {
            System.arraycopy(slots.get(slot).values(), 0, frame.rows(), frame.at(slot), layout.width());
        }
    }

    /** All the entities, kind by kind, with the room's own row last. */
    Stream<Row> all() {
        return rosters.stream().flatMap(roster -> roster.rows.stream());
    }

    /** A read-only view of one kind's entities, whose iterators do not mind a spawn. */
    private static final class Roster extends AbstractList<Entity> {
        final List<Row> rows = new ArrayList<>();

        @Override
        public Entity get(int index) {
            return rows.get(index);
        }

        @Override
        public int size() {
            return rows.size();
        }
    }
}
