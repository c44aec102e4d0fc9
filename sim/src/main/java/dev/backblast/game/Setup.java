package dev.backblast.game;

import dev.backblast.internal.sim.Ticks;
import java.time.Duration;

/** What a game is made from. Clients receive it from the server. Implemented by Backblast only. */
public interface Setup {
    /** Ticks per second. */
    int tickRate();

    /** The file given with {@code --game-config}, which is empty when there is none. */
    Config config();

    /** A duration in whole ticks, rounded up. */
    default int ticks(Duration duration) {
        return Ticks.covering(duration, tickRate());
    }
}
