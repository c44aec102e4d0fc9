package dev.backblast.play;

import static dev.backblast.play.Playground.BALL;
import static dev.backblast.play.Playground.ROLLING;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;
import java.util.List;
import java.util.random.RandomGenerator;

/** A playground whose rules keep putting the ball somewhere else, and do not say that it has teleported. */
public final class JumpyBall implements GameFactory, BehaviorProvider {
    @Override
    public String name() {
        return "jumpy";
    }

    @Override
    public Game create(Setup setup) {
        Playground game = Playground.withABallAndRivals();
        game.eachTick = world -> world.entities(BALL).get(0).set(ROLLING.y(), world.tick() % 120 < 60 ? -9000 : 9000);
        return game.create(setup);
    }

    @Override
    public String game() {
        return name();
    }

    @Override
    public List<String> names() {
        return List.of("idle");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return (scene, controls) -> {};
    }
}
