package dev.backblast.internal.server.launch;

import static dev.backblast.internal.server.core.ServerSettings.DEFAULTS;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.room.RoomObserver;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The settings that say what is played and how. Embedded and simulated servers take them too. */
public final class GameOptions {
    private static final String ADAPTIVE = "adaptive";

    public static final Setting<String> GAME =
            Setting.of("game", "NAME", String::strip, "The game to play. Default: arena, or the one in --game-jar.");
    public static final Setting<Path> GAME_JAR =
            Setting.file("game-jar", "A jar with a game or bots.").repeatable();
    public static final Setting<Path> GAME_CONFIG = Setting.file("game-config", "The game's map and tuning, in TOML.");
    public static final Setting<Integer> TICK_RATE = Setting.integer(
                    "tick-rate", Terms.MIN_TICK_RATE, Terms.MAX_TICK_RATE, "Ticks per second.")
            .withDefault(DEFAULTS.tickRate());
    public static final Setting<Integer> SNAPSHOT_RATE = Setting.integer(
                    "snapshot-rate", 1, Terms.MAX_TICK_RATE, "Snapshots per second, up to the tick rate.")
            .withDefault(DEFAULTS.snapshotRate());
    public static final Setting<Integer> ROOM_SIZE = Setting.integer(
                    "room-size", 1, ServerSettings.MAX_ROOM_SIZE, "The most players in a room.")
            .withDefault(DEFAULTS.roomSize());
    public static final Setting<Integer> MAX_PLAYERS = Setting.integer(
                    "max-players", 1, ServerSettings.MAX_PLAYERS, "The most players in all.")
            .withDefault(DEFAULTS.maxPlayers());
    public static final Setting<Duration> FIRE_LENIENCY = Setting.duration(
                    "fire-leniency",
                    ServerSettings.MAX_FIRE_LENIENCY,
                    "How early a shot may arrive; 0ms is a strict limiter.")
            .withDefault(DEFAULTS.fireLeniency());
    public static final Setting<OptionalInt> INPUT_BUFFER = Setting.of(
                    "input-buffer",
                    "TICKS",
                    GameOptions::fixedBufferTicks,
                    "adaptive, or a fixed number of ticks beyond the median arrival.")
            .withDefault(ADAPTIVE);
    public static final Setting<Duration> LAG_COMPENSATION = Setting.duration(
                    "lag-compensation",
                    ServerSettings.MAX_LAG_COMPENSATION,
                    "The head start that a shot gets; 0ms turns it off.")
            .withDefault(DEFAULTS.lagCompensation());

    public static final Setting<Boolean> SNAPSHOT_PACING = Setting.of(
                    "snapshot-pacing",
                    "BOOLEAN",
                    Parsers::bool,
                    "Whether a link that is too thin is sent fewer snapshots.")
            .withDefault(DEFAULTS.snapshotPacing());

    public static final Setting<Duration> MAX_REWIND = Setting.duration(
                    "max-rewind", ServerSettings.MAX_REWIND, "How far into the past a shot may be judged.")
            .withDefault(DEFAULTS.maxRewind());
    public static final Setting<Duration> REJOIN_GRACE = Setting.duration(
                    "rejoin-grace", ServerSettings.MAX_REJOIN_GRACE, "How long a dropped player's seat is held.")
            .withDefault("0s");
    public static final Setting<ModeFile> MODE = Setting.of(
                    "mode", "NAME=FILE", ModeFile::parse, "Another game config, which a token may ask for.")
            .repeatable();

    public static final List<Setting<?>> ALL = List.of(
            GAME,
            GAME_JAR,
            GAME_CONFIG,
            TICK_RATE,
            SNAPSHOT_RATE,
            ROOM_SIZE,
            MAX_PLAYERS,
            FIRE_LENIENCY,
            INPUT_BUFFER,
            LAG_COMPENSATION,
            SNAPSHOT_PACING,
            MAX_REWIND,
            REJOIN_GRACE,
            MODE);

    private GameOptions() {}

    public static ServerSettings serverSettings(Configuration configuration) {
        return new ServerSettings(
                configuration.get(TICK_RATE),
                withSnapshotRate(configuration).get(SNAPSHOT_RATE),
                configuration.get(ROOM_SIZE),
                configuration.get(MAX_PLAYERS),
                configuration.get(FIRE_LENIENCY),
                configuration.get(INPUT_BUFFER),
                configuration.get(LAG_COMPENSATION),
                configuration.get(SNAPSHOT_PACING),
                configuration.get(MAX_REWIND),
                configuration.get(REJOIN_GRACE));
    }

    /** For a command that dials somebody else's server, from which clients learn all but which game it is. */
    public static void refuseForRemoteServer(Configuration flags, List<Setting<?>> ofServer) {
        List<Setting<?>> useless = new ArrayList<>(ofServer);
        useless.removeAll(List.of(GAME, GAME_JAR));
        flags.refuse(useless, "is for the embedded server; give it to 'backblast server' instead");
    }

    /** Unless a limit is given, makes room for a population and for as many again whose goodbye was lost. */
    public static Configuration withRoomFor(int players, Configuration configuration) {
        int most = Math.min(ServerSettings.MAX_PLAYERS, Math.max(DEFAULTS.maxPlayers(), 2 * players));
        return configuration.isGiven(MAX_PLAYERS) ? configuration : configuration.with(MAX_PLAYERS, most);
    }

    /** What shapes the play, as text. Shards of different releases must get the same. */
    public static String describe(ServerSetup setup) {
        ServerSettings settings = setup.settings();
        LoadedGame game = setup.game();
        return "tick-rate=" + settings.tickRate() + " snapshot-rate=" + settings.snapshotRate() + " room-size="
                + settings.roomSize() + " fire-leniency=" + Durations.format(settings.fireLeniency()) + " input-buffer="
                + (settings.fixedBufferTicks().isPresent()
                        ? settings.fixedBufferTicks().getAsInt()
                        : ADAPTIVE)
                + " lag-compensation=" + Durations.format(settings.lagCompensation()) + " game-config="
                + (game.config().textHash() == 0 ? "none" : configHash(game))
                + (settings.snapshotPacing() ? "" : " snapshot-pacing=false")
                + (settings.maxRewind().equals(DEFAULTS.maxRewind())
                        ? ""
                        : " max-rewind=" + Durations.format(settings.maxRewind()))
                + (settings.rejoinGrace().isZero() ? "" : " rejoin-grace=" + Durations.format(settings.rejoinGrace()))
                + setup.modes().entrySet().stream()
                        .map(mode -> " mode=" + mode.getKey() + "=" + configHash(mode.getValue()))
                        .sorted()
                        .collect(Collectors.joining());
    }

    /** A server for a game, with the modes that the settings name. */
    public static ServerSetup serverSetup(Configuration configuration, LoadedGame game, long seed) {
        return serverSetup(configuration, game, Map.of(), new GameFiles(), seed);
    }

    /** Likewise, with further modes from a program: the text of each one's config by its name, and their files. */
    public static ServerSetup serverSetup(
            Configuration configuration, LoadedGame game, Map<String, String> modeTexts, GameFiles files, long seed) {
        Map<String, LoadedGame> modes = new TreeMap<>();
        modeTexts.forEach((name, text) -> modes.put(
                ModeFile.checkedName(name),
                Games.load(game.factory(), game.tickRate(), "mode '" + name + "'", text, files.asGiven())));
        for (ModeFile mode : configuration.all(MODE)) {
            if (modes.put(mode.name(), Games.load(game.factory(), game.tickRate(), mode.file())) != null) {
                throw new UsageException("the mode '" + mode.name() + "' is given twice");
            }
        }
        return new ServerSetup(
                serverSettings(configuration), game, modes, seed, ServerSetup.NO_SINK, RoomObserver.Factory.NONE);
    }

    public static LoadedGame loadGame(Configuration configuration) {
        return loadGame(configuration, null, null, new GameFiles());
    }

    /** A factory or a config's text from a program takes the place of the settings that name one. */
    public static LoadedGame loadGame(
            Configuration configuration, @Nullable GameFactory given, @Nullable String toml, GameFiles files) {
        GameFactory factory =
                given != null ? given : Games.find(configuration.find(GAME).orElse(null), configuration.all(GAME_JAR));
        int tickRate = configuration.get(TICK_RATE);
        return toml != null
                ? Games.load(factory, tickRate, "game config", toml, files.asGiven())
                : Games.load(factory, tickRate, configuration.find(GAME_CONFIG).orElse(null));
    }

    /** A game from a jar must share its loader with its bots. A built-in one may have bots in a jar. */
    public static ClassLoader loaderOf(LoadedGame game, Configuration configuration) {
        ClassLoader own = game.factory().getClass().getClassLoader();
        return own == Games.class.getClassLoader() ? Games.loaderOf(configuration.all(GAME_JAR)) : own;
    }

    /** Lowers the default snapshot rate to the tick rate, so that nobody is refused a value they never gave. */
    static Configuration withSnapshotRate(Configuration configuration) {
        int tickRate = configuration.get(TICK_RATE);
        return configuration.isGiven(SNAPSHOT_RATE) || configuration.get(SNAPSHOT_RATE) <= tickRate
                ? configuration
                : configuration.with(SNAPSHOT_RATE, List.of(Integer.toString(tickRate)), "the tick rate");
    }

    /** Of its config's text and files. */
    private static String configHash(LoadedGame game) {
        return Integer.toHexString(game.files().values().stream()
                .mapToInt(Arrays::hashCode)
                .reduce(game.config().textHash(), (hash, file) -> 31 * hash + file));
    }

    private static OptionalInt fixedBufferTicks(String text) {
        int max = ServerSettings.MAX_FIXED_BUFFER_TICKS;
        if (Parsers.folded(text).equals(ADAPTIVE)) {
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(Parsers.integer(0, max).apply(text));
        } catch (UsageException e) {
            throw Parsers.refusal("must be adaptive, or a number of ticks from 0 to " + max, text);
        }
    }
}
