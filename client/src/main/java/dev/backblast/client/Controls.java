package dev.backblast.client;

import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import java.time.Duration;

/** The player's input. Each field keeps its value until it is set again. Implemented by Backblast only. */
public interface Controls extends MutableValues {
    /** Whether {@link #trigger} would start the action now. */
    boolean ready(Action action);

    /**
     * How much is left of the action's cooldown, or zero if that would not stop {@link #trigger}. After a stall, this
     * includes the pause in which the server catches up on the shots that were delayed.
     */
    Duration readyIn(Action action);

    /**
     * Starts an action, if the player is alive, the game allows it, and the cooldown ends before the next frame. It
     * takes the aim that the controls have now. Call it on every frame while the trigger is held. The server carries
     * actions out in the order in which they were started. None starts once the server has acknowledged no input for a
     * second.
     *
     * @return whether it started, in which case the game plays its animation at once
     */
    boolean trigger(Action action);

    /**
     * Starts a command, which the rules get exactly once and in order. Set its fields before the next update. If setting one
     * throws, the command is cancelled.
     *
     * @throws IllegalStateException unless {@link #canSend}; the connection is unharmed
     */
    MutableValues send(Kind command);

    /**
     * Whether there is room for a command. Four seconds' worth of each kind may be under way, and at least eight. The
     * controls from before a change of mode have none.
     */
    boolean canSend(Kind command);
}
