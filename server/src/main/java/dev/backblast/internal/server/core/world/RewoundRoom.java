package dev.backblast.internal.server.core.world;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** A room as a player drew it, made again from the server's frames. It holds copies, so the past cannot be changed. */
public final class RewoundRoom implements Surroundings {
    private final Layout layout;
    private final long tick;
    private final List<EntityView> entities = new ArrayList<>();

    private RewoundRoom(Layout layout, long tick) {
        this.layout = layout;
        this.tick = tick;
    }

    /**
     * Interpolates every field between two frames, as a client does. An entity that has died or teleported since is taken
     * as it is now, or else a shot at where it used to be would hit it in its new life.
     *
     * @param visible which slots of the earlier frame the player could see
     * @param visibleLater likewise of the later frame. A client draws one that goes out of sight where it last saw it.
     */
    public static RewoundRoom between(
            RoomWorld world,
            Frame from,
            Frame to,
            double tick,
            int ownSlot,
            IntPredicate visible,
            IntPredicate visibleLater) {
        Layout layout = world.game().layout();
        RewoundRoom room = new RewoundRoom(layout, (long) Math.floor(tick));
        double fraction = to.tick() == from.tick()
                ? 0
                : Math.max(0, Math.min(1, (tick - from.tick()) / (to.tick() - from.tick())));
        for (int slot = 0; slot < from.slots(); slot++) {
            if (from.kind(slot) == Layout.EMPTY || slot == ownSlot || !visible.test(slot)) {
                continue;
            }
            int[] now = world.row(slot).values();
            boolean stillHere = now[Layout.KIND] != Layout.EMPTY && now[Layout.ID] == from.id(slot);
            Row row = new Row(layout);
            if (stillHere && now[Layout.LIFE] != from.life(slot)) {
                row.load(now, 0);
            } else {
                boolean stays = to.id(slot) == from.id(slot) && to.life(slot) == from.life(slot);
                Frame end = stays && visibleLater.test(slot) ? to : from;
                layout.interpolate(from.rows(), from.at(slot), end.rows(), end.at(slot), fraction, row.values());
                row.kindChanged();
            }
            room.entities.add(new Past(row));
        }
        return room;
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public List<EntityView> entities(Kind kind) {
        layout.code(kind);
        return entities.stream().filter(entity -> entity.kind() == kind).toList();
    }

    @Override
    public Values state() {
        layout.requireState();
        return entities.get(0);
    }

    /** A row that cannot be cast to an entity and written to. */
    private record Past(Row row) implements EntityView {
        @Override
        public int get(Field field) {
            return row.get(field);
        }

        @Override
        public int id() {
            return row.id();
        }

        @Override
        public Kind kind() {
            return row.kind();
        }

        @Override
        public boolean alive() {
            return row.alive();
        }

        @Override
        public int x() {
            return row.x();
        }

        @Override
        public int y() {
            return row.y();
        }

        @Override
        public String toString() {
            return row.toString();
        }
    }
}
