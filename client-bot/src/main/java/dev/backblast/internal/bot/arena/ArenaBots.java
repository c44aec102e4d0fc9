package dev.backblast.internal.bot.arena;

import dev.backblast.arena.Arena;
import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Game;
import java.util.List;
import java.util.random.RandomGenerator;

/** The arena's behaviours. */
public final class ArenaBots implements BehaviorProvider {
    public ArenaBots() {}

    @Override
    public String game() {
        return "arena";
    }

    @Override
    public List<String> names() {
        return List.of("fighter", "runner", "gunner");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return switch (name) {
            case "fighter" -> new Fighter((Arena) game, random);
            case "runner" -> new Runner(random);
            case "gunner" -> gunner(new Runner(random));
            default -> throw new IllegalArgumentException("unknown behavior '" + name + "'");
        };
    }

    private static Behavior gunner(Runner runner) {
        return (scene, controls) -> {
            runner.act(scene, controls);
            controls.trigger(Arena.FIRE);
        };
    }
}
