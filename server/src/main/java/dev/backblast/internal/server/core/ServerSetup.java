package dev.backblast.internal.server.core;

import dev.backblast.internal.sim.LoadedGame;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * What a server plays, whether it runs on a socket or in virtual time.
 *
 * @param modes the same game with other configs, by the names that tokens may ask for
 * @param seed for the rooms' randomness
 * @param results takes a room's name and what its rules have reported, on the tick thread
 */
public record ServerSetup(
        ServerSettings settings,
        LoadedGame game,
        Map<String, LoadedGame> modes,
        long seed,
        BiConsumer<String, String> results) {

    /** With no modes, and nobody to hear results. */
    public ServerSetup(ServerSettings settings, LoadedGame game, long seed) {
        this(settings, game, Map.of(), seed, (room, result) -> {});
    }

    public ServerSetup withSeed(long other) {
        return new ServerSetup(settings, game, modes, other, results);
    }

    public ServerSetup withResults(BiConsumer<String, String> other) {
        return new ServerSetup(settings, game, modes, seed, other);
    }
}
