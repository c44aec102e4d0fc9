package dev.backblast.game;

/**
 * An entity to read. A player also answers for the input fields, with the last input played. Implemented by Backblast
 * only.
 */
public interface EntityView extends Values {
    /** The largest {@link #id}, for fields that refer to an entity. */
    int MAX_ID = 0xFFFF;

    /**
     * From 1 to {@link #MAX_ID}, in no order. A room gives out at least 16,384 others between an entity's end and the next
     * use of its id. On a client, the own player's launches have ids of the client's own.
     */
    int id();

    Kind kind();

    boolean alive();

    /** The x position, in the game's units. */
    int x();

    /** The y position, in the game's units. It grows up the screen. */
    int y();

    /** The z position of an {@linkplain Kind#entity3d entity with three dimensions}, and otherwise 0. */
    default int z() {
        return kind().dimensions() == 3 ? get(kind().fields().get(2)) : 0;
    }
}
