package dev.backblast.internal.server.service;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.ServerOptions;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import dev.backblast.server.GameServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The one way to assemble a server. Beyond the supported methods, it has those that the commands and the kit need. */
public final class ServiceBuilder implements GameServerBuilder {
    private final Map<String, String> modes = new TreeMap<>();
    private Configuration settings = Configuration.EMPTY;
    private @Nullable GameFactory game;
    private @Nullable String gameConfig;
    private @Nullable ServerSetup setup;
    private @Nullable Key key;
    private BiConsumer<String, String> onResult = (room, result) -> {};

    @Override
    public ServiceBuilder set(String flag, String... values) {
        Setting<?> setting = Names.find("setting", flag.replaceFirst("^--", ""), ServerOptions.SETTINGS, Setting::name);
        if (values.length != 1 && setting.arity() != Setting.Arity.MANY) {
            throw new UsageException(setting.name() + " takes one value");
        }
        settings = settings.with(setting, List.of(values), setting.name());
        return this;
    }

    @Override
    public ServiceBuilder game(GameFactory factory) {
        game = factory;
        return this;
    }

    @Override
    public ServiceBuilder gameConfig(String toml) {
        gameConfig = toml;
        return this;
    }

    @Override
    public ServiceBuilder mode(String name, String toml) {
        modes.put(name, toml);
        return this;
    }

    /** Plays what a run would also play in virtual time, in place of the game, its modes and its settings. */
    public ServiceBuilder playing(ServerSetup loaded) {
        setup = loaded;
        return onResult(loaded.results());
    }

    @Override
    public ServiceBuilder bind(String address) {
        return set(HostOptions.BIND.name(), address);
    }

    @Override
    public ServiceBuilder key(String hexKey) {
        key = Key.parseHex(hexKey);
        return this;
    }

    @Override
    public ServiceBuilder admin(String address) {
        return set(HostOptions.ADMIN.name(), address);
    }

    @Override
    public ServiceBuilder onResult(BiConsumer<String, String> backend) {
        onResult = backend;
        return this;
    }

    @Override
    public Service start() {
        Configuration all = ServerOptions.load(settings, Map.of());
        if (all.isGiven(HostOptions.LOG_FORMAT) || all.isGiven(HostOptions.LOG_LEVEL)) {
            Logging.start(all.get(HostOptions.LOG_FORMAT), all.get(HostOptions.LOG_LEVEL));
        }
        try {
            Service service = new Service(plan(all, System.getenv()));
            service.announce();
            return service;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /**
     * Checks all that a person can get wrong, and opens no port.
     *
     * @param all the settings, with those of any config file
     * @param environment may name Agones' sidecar
     */
    public ServicePlan plan(Configuration all, Map<String, String> environment) {
        if (key != null && all.isGiven(HostOptions.KEY_FILE)) {
            throw new UsageException("give a key or a key-file, not both");
        }
        return new ServicePlan(
                all,
                HostOptions.hostSettings(all, key != null ? key : HostOptions.key(all)),
                (setup != null ? setup : load(all)).withResults(onResult),
                all.find(HostOptions.ADMIN_SECRET_FILE).map(AdminSecret::read),
                ServicePlan.sidecarPort(all, environment));
    }

    private ServerSetup load(Configuration all) {
        GameFactory factory = game != null
                ? game
                : Games.find(all.find(GameOptions.GAME).orElse(null), all.all(GameOptions.GAME_JAR));
        int tickRate = all.get(GameOptions.TICK_RATE);
        LoadedGame own = gameConfig != null
                ? Games.load(factory, tickRate, "game config", gameConfig)
                : Games.load(
                        factory, tickRate, all.find(GameOptions.GAME_CONFIG).orElse(null));
        ServerSetup loaded = GameOptions.serverSetup(all, own, modes, new SecureRandom().nextLong());
        Stream.concat(Stream.of(own), loaded.modes().values().stream())
                .flatMap(each -> each.warnings().stream())
                .distinct()
                .forEach(LoggerFactory.getLogger(Service.class)::warn);
        return loaded;
    }
}
