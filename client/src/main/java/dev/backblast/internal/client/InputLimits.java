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

    default int cooldownTicks(LoadedGame game, Action action) {
        return game.cooldownTicks(action);
    }

    /** Whether the player, as predicted, can start an action. */
    default boolean allows(LoadedGame game, Row player, Action action) {
        return player.allows(game.game(), action);
    }
}
