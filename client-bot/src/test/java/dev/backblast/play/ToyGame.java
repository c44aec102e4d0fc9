package dev.backblast.play;

import dev.backblast.game.Entity;
import dev.backblast.game.Game;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.function.BiConsumer;

/** A game with no rules, for tests of one {@code move} or schema. */
record ToyGame(Schema schema, BiConsumer<Entity, Values> movement) implements Game {
    @Override
    public void move(Entity player, Values input) {
        movement.accept(player, input);
    }

    @Override
    public Rules rules(World world) {
        return new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void tick() {}
        };
    }
}
