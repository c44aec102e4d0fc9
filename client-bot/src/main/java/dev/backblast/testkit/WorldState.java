package dev.backblast.testkit;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.util.List;
import java.util.Optional;

/** A copy of one room on the server, as it was after a tick. */
public final class WorldState {
    private final Schema schema;
    private final long tick;
    private final List<EntityView> entities;

    WorldState(Schema schema, long tick, List<EntityView> entities) {
        this.schema = schema;
        this.tick = tick;
        this.entities = entities;
    }

    /** The server's tick, on the same scale as {@link Scene#tick}. */
    public long tick() {
        return tick;
    }

    public List<EntityView> players() {
        return entities(schema.player());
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
