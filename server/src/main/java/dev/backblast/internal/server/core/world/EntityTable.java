package dev.backblast.internal.server.core.world;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A room's rows, by slot and by kind. A slot is reused at once, and an id only after all the others. */
final class EntityTable {
    /** Ids start just below their wrap, so that every run crosses it. */
    private static final int FIRST_ID = EntityView.MAX_ID - 20;

    private final Layout layout;
    private final List<Row> slots = new ArrayList<>();
    private final List<Roster> rosters = new ArrayList<>();
    private int lastId = FIRST_ID;

    EntityTable(Layout layout) {
        this.layout = layout;
        IntStream.range(0, layout.kinds()).forEach(unused -> rosters.add(new Roster()));
    }

    Row row(int slot) {
        return slots.get(slot);
    }

    /** The entities of one kind, oldest first. */
    List<Entity> of(int code) {
        return rosters.get(code - 1);
    }

    @Nullable
    Row find(int id) {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (!isFree(slot) && slots.get(slot).id() == id) {
                return slots.get(slot);
            }
        }
        return null;
    }

    /** Makes an entity with its initial values, and returns its slot. */
    int occupy(int code) {
        do {
            lastId = lastId % EntityView.MAX_ID + 1;
        } while (find(lastId) != null);
        int slot = 0;
        while (slot < slots.size() && !isFree(slot)) {
            slot++;
        }
        if (slot == slots.size()) {
            slots.add(new Row(layout));
        }
        Row row = slots.get(slot);
        layout.reset(code, row.values(), 0);
        row.values()[Layout.ID] = lastId;
        row.kindChanged();
        rosters.get(code - 1).rows.add(row);
        return slot;
    }

    /** Returns false if the entity was gone already. */
    boolean vacate(Row row) {
        int code = row.values()[Layout.KIND];
        row.values()[Layout.KIND] = Layout.EMPTY;
        return code != Layout.EMPTY && rosters.get(code - 1).rows.remove(row);
    }

    void capture(long tick, Frame frame) {
        int used = slots.size();
        while (used > 0 && isFree(used - 1)) {
            used--;
        }
        frame.reset(tick, used);
        for (int slot = 0; slot < used; slot++) {
            System.arraycopy(slots.get(slot).values(), 0, frame.rows(), frame.at(slot), layout.width());
        }
    }

    /** Copies of all the entities, kind by kind, with the room's own row last. */
    List<EntityView> copy() {
        return rosters.stream()
                .flatMap(roster -> roster.rows.stream())
                .<EntityView>map(Row::copy)
                .toList();
    }

    private boolean isFree(int slot) {
        return slots.get(slot).values()[Layout.KIND] == Layout.EMPTY;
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
