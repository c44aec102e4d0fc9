package dev.backblast.arena;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;

/** Makes the arena, which is the default game. */
public final class ArenaFactory implements GameFactory {
    public ArenaFactory() {}

    @Override
    public String name() {
        return "arena";
    }

    @Override
    public Game create(Setup setup) {
        setup.config().integer("format", 1, 1, 1);
        return new Arena(Tuning.read(setup), ArenaMap.read(setup.config()));
    }
}
