package dev.backblast.game;

import java.util.List;

/**
 * A room as one player knows it, to read. It is good until the call that was given it returns. Implemented by Backblast
 * only.
 */
public interface Surroundings {
    /** In a move or a step, the tick that is being played. From {@link World#seenBy}, the whole tick that was drawn. */
    long tick();

    /** From {@link World#seenBy}, the shooter as it drew itself. In a move or a step, the one that is being moved. */
    EntityView self();

    /** The entities of one kind without {@link #self}, in the order of their ids. A player gets only those in its sight. */
    List<EntityView> entities(Kind kind);

    /** The {@linkplain Kind#room room-wide fields}. */
    Values state();
}
