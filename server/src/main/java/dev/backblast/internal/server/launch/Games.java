package dev.backblast.internal.server.launch;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.sim.ConfigFiles;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds games on the class path and in the jars that a person names, and loads them with their configuration. */
public final class Games {
    /** The server's jar has none of these. */
    private static final List<String> BOT_PACKAGES =
            List.of("dev.backblast.bot.", "dev.backblast.client.", "dev.backblast.testkit.");

    /** Parsing TOML is slow, and what is larger belongs in a file that the config names. */
    private static final int MAX_CONFIG_BYTES = 32 * 1024;

    private Games() {}

    /**
     * Finds a game by name. With no name it is the one game that the jars bring, or else the built-in one.
     *
     * @throws UsageException naming the games that there are
     */
    public static GameFactory find(@Nullable String name, List<Path> gameJars) {
        ClassLoader loader = gameJars.isEmpty() ? Games.class.getClassLoader() : loaderOf(gameJars);
        List<GameFactory> games = services(GameFactory.class, loader);
        List<GameFactory> brought = games.stream()
                .filter(game -> !gameJars.isEmpty() && game.getClass().getClassLoader() == loader)
                .toList();
        if (!gameJars.isEmpty() && name == null && brought.size() != 1) {
            throw new UsageException(
                    brought.isEmpty()
                            ? "no game in " + gameJars + ": it needs META-INF/services/" + GameFactory.class.getName()
                                    + " (for a jar of bots alone, name the game with --game)"
                            : "choose one of " + names(brought) + " with --game");
        }
        String wanted = name != null
                ? name
                : brought.isEmpty() ? "arena" : brought.get(0).name();
        List<GameFactory> named = games.stream()
                .filter(game -> game.name().equalsIgnoreCase(wanted))
                .toList();
        if (named.isEmpty()) {
            throw new UsageException("unknown game '" + wanted + "'; the games here are " + names(games)
                    + ", and --game-jar loads others");
        }
        if (!brought.contains(named.get(0)) && named.stream().anyMatch(brought::contains)) {
            throw new UsageException("the game in " + gameJars + " is named '" + wanted
                    + "', like a built-in one; give it a name of its own");
        }
        return named.get(0);
    }

    public static LoadedGame load(GameFactory factory, int tickRate, @Nullable Path gameConfig) {
        return gameConfig == null
                ? load(factory, tickRate, ConfigTree.EMPTY.file(), "")
                : load(
                        factory,
                        tickRate,
                        gameConfig.toString(),
                        TextFiles.read(gameConfig, "game config", MAX_CONFIG_BYTES),
                        GameFiles.beside(gameConfig));
    }

    public static LoadedGame load(GameFactory factory, int tickRate, String configName, String toml) {
        return load(factory, tickRate, configName, toml, new GameFiles().asGiven());
    }

    /** Loads a game with a config's TOML, which messages call {@code configName}. */
    static LoadedGame load(
            GameFactory factory, int tickRate, String configName, String toml, ConfigFiles.Source files) {
        if (toml.getBytes(StandardCharsets.UTF_8).length > MAX_CONFIG_BYTES) {
            throw new UsageException(configName + " is over " + MAX_CONFIG_BYTES + " bytes as UTF-8");
        }
        try {
            return new LoadedGame(factory, tickRate, TomlParser.parse(configName, toml), files);
        } catch (UsageException e) {
            if (e.getCause() instanceof NoClassDefFoundError missing) {
                throw new UsageException("game '" + factory.name() + "' cannot start: " + explain(missing), e);
            }
            throw e;
        }
    }

    /** A class loader that also sees the given jars. It stays open for as long as the process runs. */
    public static ClassLoader loaderOf(List<Path> jars) {
        return new URLClassLoader(jars.stream().map(Games::url).toArray(URL[]::new), Games.class.getClassLoader());
    }

    /** Every implementation of a service that a loader can see. */
    public static <T> List<T> services(Class<T> service, ClassLoader loader) {
        try {
            return ServiceLoader.load(service, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new UsageException("cannot load a " + service.getSimpleName() + ": " + explain(e), e);
        }
    }

    private static String explain(Error failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (!(cause instanceof ClassNotFoundException)) {
            return cause.toString();
        }
        String missing = String.valueOf(cause.getMessage());
        return BOT_PACKAGES.stream().anyMatch(missing::startsWith)
                ? "it uses " + missing + ", which only bots have; move the BehaviorProvider and the behaviours into"
                        + " classes of their own, which may stay in the same jar"
                : "it needs the class " + missing + "; put that in the game's jar, or name its jar with another"
                        + " --game-jar";
    }

    private static URL url(Path jar) {
        try {
            // A class loader skips a missing or broken jar in silence, so open it once here.
            new ZipFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw new UsageException("cannot read game jar " + jar + ": " + TextFiles.reason(e), e);
        }
    }

    private static List<String> names(List<GameFactory> games) {
        return games.stream().map(GameFactory::name).distinct().sorted().toList();
    }
}
