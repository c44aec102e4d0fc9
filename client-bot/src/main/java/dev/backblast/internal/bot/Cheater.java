package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.Game;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.List;

/** Plays another behaviour on a modified client, which numbers its inputs twice as fast and heeds no cooldown. */
final class Cheater implements Behavior {
    static final InputLimits NO_LIMITS = new InputLimits() {
        @Override
        public int inputsPerSecond(LoadedGame game) {
            return 2 * game.tickRate();
        }

        @Override
        public int cooldownTicks(LoadedGame game, Action action) {
            return 1;
        }

        @Override
        public boolean allows(LoadedGame game, Row player, Action action) {
            return true;
        }
    };

    private final Behavior honest;
    private final List<Action> actions;

    Cheater(Behavior honest, Game game) {
        this.honest = honest;
        this.actions = game.schema().actions();
    }

    @Override
    public void act(Scene scene, Controls controls) {
        honest.act(scene, controls);
        actions.forEach(controls::trigger);
    }
}
