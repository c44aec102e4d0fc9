package dev.backblast.game;

/** Makes the entities of one shot, during {@link Game#launch}. Implemented by Backblast only. */
public interface Spawner {
    /** The most entities that one shot makes. */
    int MAX_PER_SHOT = 16;

    /** Adds an entity of a {@linkplain Schema.Builder#predictedByOwner predicted} kind, with its initial values. */
    Entity spawn(Kind kind);
}
