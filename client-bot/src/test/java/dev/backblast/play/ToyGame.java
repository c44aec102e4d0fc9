package dev.backblast.play;

import dev.backblast.game.Entity;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A game put together from its parts, for tests of one {@code move}, schema or rule. */
record ToyGame(Schema schema, BiConsumer<Entity, Values> movement, Function<World, Rules> referee) implements Game {
    /** A game with no rules. */
    ToyGame(Schema schema, BiConsumer<Entity, Values> movement) {
        this(schema, movement, world -> ticking(() -> {}));
    }

    static GameFactory factory(String name, Schema schema, BiConsumer<Entity, Values> movement) {
        return factory(name, () -> new ToyGame(schema, movement));
    }

    static GameFactory factory(String name, Supplier<Game> game) {
        return new GameFactory() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Game create(Setup setup) {
                return game.get();
            }
        };
    }

    static Rules ticking(Runnable tick) {
        return new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void tick() {
                tick.run();
            }
        };
    }

    @Override
    public void move(Entity player, Values input) {
        movement.accept(player, input);
    }

    @Override
    public Rules rules(World world) {
        return referee.apply(world);
    }
}
