package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.game.Action;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.List;

/**
 * A modified client, which numbers its inputs twice as fast and claims one action in each. It leaves the other actions
 * to the honest behaviour that it wraps, since pressing them all, a reload among them, would only hinder it.
 *
 * @param action the index of the action whose limiter it attacks
 */
record Cheater(int action) implements InputLimits {
    static Behaviors.Choice of(String name, Behaviors.Maker honest, int action) {
        Behaviors.Maker greedy = (game, random) -> {
            Behavior behavior = honest.make(game, random);
            List<Action> attacked =
                    game.schema().actions().stream().skip(action).limit(1).toList();
            return (scene, controls) -> {
                behavior.act(scene, controls);
                attacked.forEach(controls::trigger);
            };
        };
        return new Behaviors.Choice(name, greedy, new Cheater(action));
    }

    @Override
    public int inputsPerSecond(LoadedGame game) {
        return 2 * game.tickRate();
    }

    @Override
    public int cooldownTicks(LoadedGame game, Action which) {
        return attacks(game, which) ? 1 : 2 * game.cooldownTicks(which);
    }

    @Override
    public boolean allows(LoadedGame game, Row player, Action which) {
        return attacks(game, which) || InputLimits.super.allows(game, player, which);
    }

    private boolean attacks(LoadedGame game, Action which) {
        return game.schema().actions().indexOf(which) == action;
    }
}
