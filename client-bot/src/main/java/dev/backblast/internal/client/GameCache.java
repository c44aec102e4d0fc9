package dev.backblast.internal.client;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.sim.LoadedGame;
import org.jspecify.annotations.Nullable;

/** Makes a game on a server's terms, once for all the clients that are offered the same. Safe for any thread. */
public final class GameCache {
    private final GameFactory factory;
    private @Nullable LoadedGame latest;

    public GameCache(GameFactory factory) {
        this.factory = factory;
    }

    public String name() {
        return factory.name();
    }

    synchronized LoadedGame load(Terms terms) {
        if (latest == null
                || latest.tickRate() != terms.tickRate()
                || !latest.configText().equals(terms.configText())) {
            latest = new LoadedGame(factory, terms.tickRate(), "the server's game config", terms.configText());
        }
        return latest;
    }
}
