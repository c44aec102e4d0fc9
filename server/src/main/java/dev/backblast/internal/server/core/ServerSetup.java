package dev.backblast.internal.server.core;

import dev.backblast.game.World;
import dev.backblast.internal.server.core.room.RoomObserver;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a server plays, whether it runs on a socket or in virtual time.
 *
 * @param modes the same game with other configs, by the names that tokens may ask for
 * @param seed for the rooms' randomness
 * @param results takes what the rules have reported, on the tick thread
 * @param observers may watch each room, as a recording does
 */
public record ServerSetup(
        ServerSettings settings,
        LoadedGame game,
        Map<String, LoadedGame> modes,
        long seed,
        Consumer<Result> results,
        RoomObserver.Factory observers) {

    /** Stands for a sink that nobody has given. Whoever runs the server puts its own fallback in its place. */
    public static final Consumer<Result> NO_SINK = result -> {};

    public ServerSetup {
        if (settings.roomSize() > World.MAX_PREDICTED_PLAYERS
                && Stream.concat(Stream.of(game), modes.values().stream())
                        .anyMatch(mode -> mode.layout().isPredictedByAll(Layout.PLAYER))) {
            throw new UsageException("room-size is " + settings.roomSize() + ", but the game '" + game.name()
                    + "' predicts its players, so its rooms have " + World.MAX_PREDICTED_PLAYERS + " at most");
        }
    }

    /** With no modes, and no sink for results. */
    public ServerSetup(ServerSettings settings, LoadedGame game, long seed) {
        this(settings, game, Map.of(), seed, NO_SINK, RoomObserver.Factory.NONE);
    }

    public boolean hasSink() {
        return !results.equals(NO_SINK);
    }

    public ServerSetup withSettings(ServerSettings other) {
        return new ServerSetup(other, game, modes, seed, results, observers);
    }

    public ServerSetup withSeed(long other) {
        return new ServerSetup(settings, game, modes, other, results, observers);
    }

    public ServerSetup withResults(Consumer<Result> other) {
        return new ServerSetup(settings, game, modes, seed, other, observers);
    }

    public ServerSetup withObservers(RoomObserver.Factory other) {
        return new ServerSetup(settings, game, modes, seed, results, other);
    }
}
