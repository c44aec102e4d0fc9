package dev.backblast.server;

import dev.backblast.game.GameFactory;
import dev.backblast.game.World;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.ServerOptions;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.service.ServicePlan;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link GameServer}. A bad value is an {@link IllegalArgumentException} that names its setting. */
public final class GameServerBuilder {
    private final Map<String, String> modes = new TreeMap<>();
    private Configuration settings = Configuration.EMPTY;
    private @Nullable GameFactory game;
    private @Nullable String gameConfig;
    private @Nullable Key key;
    private BiConsumer<String, String> onResult = (room, result) -> {};

    GameServerBuilder() {}

    /**
     * Gives any setting of the {@code server} command, by its flag's name: {@code set("tick-rate", "30")}. With
     * {@code set("config", file)} the rest come from a file. Variables of the environment are not read.
     */
    public GameServerBuilder set(String flag, String... values) {
        Setting<?> setting = Names.find("setting", flag.replaceFirst("^--", ""), ServerOptions.SETTINGS, Setting::name);
        if (values.length != 1 && setting.arity() != Setting.Arity.MANY) {
            throw new UsageException(setting.name() + " takes one value");
        }
        settings = settings.with(setting, List.of(values), setting.name());
        return this;
    }

    public GameServerBuilder game(GameFactory factory) {
        game = factory;
        return this;
    }

    /** Gives the game the text of its TOML config, in place of any file. */
    public GameServerBuilder gameConfig(String toml) {
        gameConfig = toml;
        return this;
    }

    /** Adds a mode that tokens may ask for, with the text of its TOML config. */
    public GameServerBuilder mode(String name, String toml) {
        modes.put(name, toml);
        return this;
    }

    /** Sets where to listen, as {@code HOST:PORT}. Port 0 takes any that is free. */
    public GameServerBuilder bind(String address) {
        return set(HostOptions.BIND.name(), address);
    }

    /** Sets the key, as 64 hex digits. To change keys while the server runs, set {@code key-file} instead. */
    public GameServerBuilder key(String hexKey) {
        key = Key.parseHex(hexKey);
        return this;
    }

    /** Serves metrics, health checks and the live view at {@code HOST:PORT}. */
    public GameServerBuilder admin(String address) {
        return set(HostOptions.ADMIN.name(), address);
    }

    /** Hears a room's name and what its rules have {@linkplain World#report reported}, on a thread where it may block. */
    public GameServerBuilder onResult(BiConsumer<String, String> backend) {
        onResult = backend;
        return this;
    }

    /**
     * Opens the ports and starts ticking. The program's logging is left alone, unless a {@code log-} setting was given.
     *
     * @throws UncheckedIOException if a port cannot be opened
     */
    public GameServer start() {
        Configuration all = ServerOptions.load(settings, Map.of());
        if (key != null && all.isGiven(HostOptions.KEY_FILE)) {
            throw new UsageException("give a key or a key-file, not both");
        }
        if (all.isGiven(HostOptions.LOG_FORMAT) || all.isGiven(HostOptions.LOG_LEVEL)) {
            Logging.start(all.get(HostOptions.LOG_FORMAT), all.get(HostOptions.LOG_LEVEL));
        }
        ServicePlan plan =
                ServicePlan.of(all, key != null ? key : HostOptions.key(all), () -> load(all), modes, System.getenv());
        try {
            Service service = new Service(plan, onResult);
            service.announce();
            return new GameServer(service);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private LoadedGame load(Configuration all) {
        GameFactory factory = game != null
                ? game
                : Games.find(all.find(GameOptions.GAME).orElse(null), all.all(GameOptions.GAME_JAR));
        int tickRate = all.get(GameOptions.TICK_RATE);
        return gameConfig != null
                ? new LoadedGame(factory, tickRate, "game config", gameConfig)
                : Games.load(
                        factory, tickRate, all.find(GameOptions.GAME_CONFIG).orElse(null));
    }
}
