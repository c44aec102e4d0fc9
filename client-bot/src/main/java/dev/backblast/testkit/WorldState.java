package dev.backblast.testkit;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.Layout;
import java.util.List;
import java.util.Optional;

/** A copy of one room on the server, as it was after a tick. */
public final class WorldState {
    private final Layout layout;
    private final long tick;
    private final List<EntityView> entities;

    WorldState(Layout layout, long tick, List<EntityView> entities) {
        this.layout = layout;
        this.tick = tick;
        this.entities = entities;
    }

    /** The server's tick, on the same scale as {@link Scene#tick}. */
    public long tick() {
        return tick;
    }

    /** The {@linkplain Kind#room room-wide fields}. */
    public Values state() {
        layout.requireState();
        return entities(layout.kind(layout.kinds())).get(0);
    }

    public List<EntityView> players() {
        return entities(layout.schema().player());
    }

    public List<EntityView> entities(Kind kind) {
        return entities.stream().filter(entity -> entity.kind() == kind).toList();
    }

    public Optional<EntityView> find(int id) {
        return entities.stream().filter(entity -> entity.id() == id).findFirst();
    }

    @Override
    public String toString() {
        return "tick " + tick + ": " + entities;
    }
}
