package dev.backblast.internal.web;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Entity;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Values;
import dev.backblast.game.World;

/** Passes for the arena, but moves each player a millimetre further on every tick. */
final class CrookedArena implements GameFactory {
    @Override
    public String name() {
        return "arena";
    }

    @Override
    public Game create(Setup setup) {
        Game arena = new ArenaFactory().create(setup);
        return new Game() {
            @Override
            public Schema schema() {
                return arena.schema();
            }

            @Override
            public void move(Entity player, Values input) {
                arena.move(player, input);
                player.add(Arena.X, 1);
            }

            @Override
            public Rules rules(World world) {
                return arena.rules(world);
            }
        };
    }
}
