package dev.backblast.internal.server.core.world;

import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where one member's inputs and actions come from. {@link RoomWorld#step} asks it on every tick. */
public interface InputSource {
    /** What a player plays while nobody plays it. */
    InputSource NEUTRAL = input -> {
        input.neutralize();
        return true;
    };

    /** Writes this tick's input over the last, or returns false if the player is yet to start. */
    boolean nextInput(Tuple input);

    /** The next action to carry out on this tick, or null when there are no more. */
    default Step.@Nullable Shot nextShot() {
        return null;
    }

    /** The rules have had the last shot. */
    default void carriedOut() {}

    default Duration roundTrip() {
        return Duration.ZERO;
    }
}
