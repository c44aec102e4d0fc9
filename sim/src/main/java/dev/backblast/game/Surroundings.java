package dev.backblast.game;

import java.util.List;

/** A room as one player knows it, to read. It is good until the call that was given it returns. Implemented by Backblast only. */
public interface Surroundings {
    /** In {@link Game#move}, the tick that is being played. From {@link World#seenBy}, the whole tick that was drawn. */
    long tick();

    /** The entities of one kind that the player can see, without the player itself. */
    List<EntityView> entities(Kind kind);

    /** The {@linkplain Kind#room room-wide fields}. */
    Values state();
}
