package dev.backblast.internal.server.service;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Library;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameFiles;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.ServerLibraries;
import dev.backblast.internal.server.launch.ServerOptions;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import dev.backblast.server.GameServerBuilder;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gathers what a program that embeds a server gives it. The {@code server} command gives only settings. */
public final class ServiceBuilder implements GameServerBuilder {
    private final Map<String, String> modes = new TreeMap<>();
    private final GameFiles files = new GameFiles();
    private Configuration settings = Configuration.EMPTY;
    private @Nullable GameFactory game;
    private @Nullable String gameConfig;

    private @Nullable Key key;
    private Consumer<Result> onResult = ServerSetup.NO_SINK;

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

    @Override
    public ServiceBuilder gameFile(String name, byte[] content) {
        files.add(name, content);
        return this;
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
    public ServiceBuilder web(String address) {
        return set(WebOptions.WEB.name(), address);
    }

    @Override
    public ServiceBuilder onResult(BiConsumer<String, String> backend) {
        onResult = result -> backend.accept(result.room(), result.text());
        return this;
    }

    @Override
    public Service start() {
        Configuration all = ServerOptions.load(settings, Map.of());
        if (all.isGiven(HostOptions.LOG_FORMAT) || all.isGiven(HostOptions.LOG_LEVEL)) {
            Library.LOGBACK.require();
            Logging.start(all.get(HostOptions.LOG_FORMAT), all.get(HostOptions.LOG_LEVEL));
        }
        ServerLibraries.require(all); // After the log is set up, since this loads Netty, which has much to say.

        Service service = new Service(plan(all, System.getenv()), ResultPost::log);
        service.announce();
        return service;
    }

    /** Loads the key and the game, under settings that include those of any config file. */
    public ServicePlan plan(Configuration all, Map<String, String> environment) {
        if (key != null && all.isGiven(HostOptions.KEY_FILE)) {
            throw new UsageException("give a key or a key-file, not both");
        }
        Key chosen = key != null ? key : HostOptions.key(all);
        return ServicePlan.of(all, chosen, load(all).withResults(onResult), environment);
    }

    private ServerSetup load(Configuration all) {
        LoadedGame own = GameOptions.loadGame(all, game, gameConfig, files);
        ServerSetup loaded = GameOptions.serverSetup(all, own, modes, files, new SecureRandom().nextLong());
        Stream.concat(Stream.of(own), loaded.modes().values().stream())
                .flatMap(each -> each.warnings().stream())
                .distinct()
                .forEach(LoggerFactory.getLogger(Service.class)::warn);
        return loaded;
    }
}
