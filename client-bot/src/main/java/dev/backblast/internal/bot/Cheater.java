package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.Tally;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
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
    static Behaviors.Choice of(String name, Behaviors.Choice honest, int action) {
        Behaviors.Maker greedy = (game, random) -> new Greedy(
                honest.maker().make(game, random),
                game.schema().actions().stream().skip(action).limit(1).toList());
        return new Behaviors.Choice(name, greedy, new Cheater(action), honest.metrics());
    }

    private record Greedy(Behavior honest, List<Action> attacked) implements Behavior {
        @Override
        public void act(Scene scene, Controls controls) {
            honest.act(scene, controls);
            attacked.forEach(controls::trigger);
        }

        @Override
        public void begin(Tally tally) {
            honest.begin(tally);
        }

        @Override
        public ClientListener roomListener() {
            return honest.roomListener();
        }
    }

    @Override
    public int inputsPerSecond(LoadedGame game) {
        return 2 * game.tickRate();
    }

    @Override
    public long cooldownParts(LoadedGame game, Row player, Action which) {
        return 2 * game.cooldownParts(player, which);
    }

    @Override
    public boolean ignores(LoadedGame game, Action which) {
        return game.schema().actions().indexOf(which) == action;
    }
}
