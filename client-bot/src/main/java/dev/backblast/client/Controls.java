package dev.backblast.client;

import dev.backblast.game.Action;
import dev.backblast.game.MutableValues;

/** The player's input. Each field keeps its value until it is set again. Implemented by Backblast only. */
public interface Controls extends MutableValues {
    /** Whether {@link #trigger} would start the action now. */
    boolean ready(Action action);

    /**
     * Starts an action, if the player is alive and the cooldown ends before the next frame. It takes the aim that the
     * controls have now. Call it on every frame while the trigger is held.
     *
     * @return whether it started, in which case the game plays its animation at once
     */
    boolean trigger(Action action);
}
