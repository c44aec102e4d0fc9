package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Game;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** Bots for the game {@code toy}: one that stands still, one with a bug, and one that cannot be made. */
public final class ToyBots implements BehaviorProvider {
    @Override
    public String game() {
        return "toy";
    }

    @Override
    public List<String> names() {
        return List.of("idle", "buggy", "unmade");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        if (name.equals("unmade")) {
            throw new IllegalStateException("the bot has no brain");
        }
        AtomicInteger frames = new AtomicInteger();
        return (scene, controls) -> {
            if (name.equals("buggy") && frames.incrementAndGet() > 200) {
                throw new IllegalStateException("the bot's own bug");
            }
        };
    }
}
