package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Values;
import org.jspecify.annotations.Nullable;

/** Where one player's inputs and actions come from. {@link RoomWorld#step} asks it on every tick. */
public interface InputSource {
    /**
     * An action that the limiter has allowed.
     *
     * @param input the input that carried it
     * @param lagTicks the head start that it is granted
     */
    record Shot(Action action, Values input, int lagTicks) {}

    /** Writes this tick's input over the last, or returns false if the player is yet to start. */
    boolean nextInput(Tuple input);

    /** The next action to carry out on this tick, or null when there are no more. */
    @Nullable
    Shot nextShot();
}
