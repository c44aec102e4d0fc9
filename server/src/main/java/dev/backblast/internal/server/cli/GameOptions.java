package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.config.GameSettings;
import dev.backblast.internal.server.config.Setting;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The server's game flags as a picocli {@code @Mixin}, for commands that embed or simulate a server. */
public final class GameOptions {
    private final SettingFlags flags = new SettingFlags(GameSettings.ALL);

    @Spec
    void addOptions(CommandSpec mixin) {
        flags.addTo(mixin);
    }

    public ServerSettings settings() {
        return GameSettings.serverSettings(flags.given());
    }

    /** Finds the game and loads its tuning, anew on each call. */
    public LoadedGame loadGame() {
        return GameSettings.loadGame(flags.given());
    }

    /** The class loader in which to look for the game's bots. */
    public ClassLoader loaderOf(LoadedGame game) {
        return GameSettings.loaderOf(game, flags.given());
    }

    public boolean isMaxPlayersGiven() {
        return flags.given().isGiven(GameSettings.MAX_PLAYERS);
    }

    /** The flags given that only a server heeds, for refusing them when the server is somebody else's. */
    public List<String> serverOnlyFlagsGiven() {
        return GameSettings.ALL.stream()
                .filter(setting -> !GameSettings.SHARED_WITH_CLIENTS.contains(setting))
                .filter(flags.given()::isGiven)
                .map(Setting::flag)
                .toList();
    }
}
