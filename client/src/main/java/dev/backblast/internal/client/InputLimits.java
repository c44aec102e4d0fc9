package dev.backblast.internal.client;

import dev.backblast.game.Action;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;

/** What a client holds itself to. A modified client would not, so the server relies on none of it. */
public interface InputLimits {
    InputLimits HONEST = new InputLimits() {};

    default int inputsPerSecond(LoadedGame game) {
        return game.tickRate();
    }

    default long cooldownParts(LoadedGame game, Row player, Action action) {
        return game.cooldownParts(player, action);
    }

    /** Whether it starts an action with every input, whatever the game and the server say. */
    default boolean ignores(LoadedGame game, Action action) {
        return false;
    }
}
