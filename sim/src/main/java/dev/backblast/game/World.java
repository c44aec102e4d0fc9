package dev.backblast.game;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One room's state, as its {@link Rules} see it. Implemented by Backblast only. */
public interface World {
    /** The most entities in a room, players included. */
    int MAX_ENTITIES = 1024;

    /** Rises by one each tick, from an arbitrary start. */
    long tick();

    /** The players, living and dead, in the order in which they joined. */
    List<Entity> players();

    /** The entities of one kind, oldest first. It is safe to spawn and remove while going through them. */
    List<Entity> entities(Kind kind);

    @Nullable
    Entity find(int id);

    /** Whether {@link #spawn} would fail. Places for players are set aside, so a full world still takes them. */
    boolean full();

    /** Adds an entity whose fields hold their initial values. */
    Entity spawn(Kind kind);

    /** Removes an entity other than a player, once the present call into the rules returns. */
    void remove(Entity entity);

    /** Starts an event, which every player in the room receives exactly once. Set its fields before the next one. */
    MutableValues emit(Kind event);

    /** The room's seeded randomness. With any other source, a seed no longer reproduces a run. */
    RandomGenerator random();
}
