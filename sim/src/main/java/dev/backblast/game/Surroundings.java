package dev.backblast.game;

import java.util.List;

/**
 * A room as one player knows it, to read. It is good until the call that was given it returns. Implemented by Backblast
 * only.
 */
public interface Surroundings {
    /** In {@link Game#move}, the tick that is being played. From {@link World#seenBy}, the whole tick that was drawn. */
    long tick();

    /** From {@link World#seenBy}, the shooter as it drew itself. In {@link Game#move}, the player that is being moved. */
    EntityView self();

    /** The entities of one kind that the player can see, without the player itself, in the order of their ids. */
    List<EntityView> entities(Kind kind);

    /** The {@linkplain Kind#room room-wide fields}. */
    Values state();
}
