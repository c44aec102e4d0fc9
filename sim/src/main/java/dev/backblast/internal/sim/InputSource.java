package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where one player's inputs and actions come from. {@link RoomWorld#step} asks it on every tick. */
public interface InputSource {
    /** What a player plays while nobody plays it. */
    InputSource NEUTRAL = input -> {
        input.neutralize();
        return true;
    };

    /**
     * An action that the game and the limiter have allowed.
     *
     * @param input the input that carried it
     * @param lagTicks the head start that it is granted
     * @param seen makes the room as its player saw it, or is null if that is the room as it is now
     */
    record Shot(
            Action action,
            Values input,
            int lagTicks,
            @Nullable Supplier<Surroundings> seen) {}

    /** Writes this tick's input over the last, or returns false if the player is yet to start. */
    boolean nextInput(Tuple input);

    /** The next action to carry out on this tick, or null when there are no more. */
    default @Nullable Shot nextShot() {
        return null;
    }
}
