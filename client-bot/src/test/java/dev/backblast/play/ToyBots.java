package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Game;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** Bots for the game {@code toy}: one that stands still, and one with a bug. */
public final class ToyBots implements BehaviorProvider {
    @Override
    public String game() {
        return "toy";
    }

    @Override
    public List<String> names() {
        return List.of("idle", "buggy");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        AtomicInteger frames = new AtomicInteger();
        return (scene, controls) -> {
            if (name.equals("buggy") && frames.incrementAndGet() > 200) {
                throw new IllegalStateException("the bot's own bug");
            }
        };
    }
}
