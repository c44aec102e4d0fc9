package dev.backblast.game;

import org.jspecify.annotations.Nullable;

/** The mind of a player who has no connection. It runs on the server's thread, as part of the rules. */
@FunctionalInterface
public interface Filler {
    /**
     * Chooses the input for one tick. Fields keep their values from the tick before.
     *
     * @return an action to carry out if its cooldown is over and the game allows it, or null for none
     */
    @Nullable
    Action steer(EntityView self, MutableValues input);
}
