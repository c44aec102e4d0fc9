package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Config;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A game made from its setup, with what the netcode derives from it. Immutable, and shared between threads. */
public final class LoadedGame {
    private static final Duration MAX_COOLDOWN = Duration.ofDays(7);
    private static final Duration QUEUEING = Duration.ofMillis(50);

    private final GameFactory factory;
    private final int tickRate;
    private final ConfigTree config;
    private final Map<String, byte[]> files;
    private final Game game;
    private final Layout layout;
    private final String description;
    private final Rounding rounding;

    private record GameSetup(int tickRate, Config config) implements Setup {}

    /** Makes a game whose config has no files. */
    public LoadedGame(GameFactory factory, int tickRate, ConfigTree config) {
        this(factory, tickRate, config, name -> {
            throw new UsageException("there is no file '" + name + "'");
        });
    }

    /**
     * Makes the game.
     *
     * @throws UsageException for a mistake in the configuration or the schema
     */
    public LoadedGame(GameFactory factory, int tickRate, ConfigTree config, ConfigFiles.Source source) {
        if (!isName(factory.name())) {
            throw new UsageException("game '" + factory.name()
                    + "' needs a name of up to 32 lower-case letters, digits, hyphens and underscores");
        }
        this.factory = factory;
        this.tickRate = tickRate;
        this.config = config;
        this.rounding = new Rounding(tickRate);
        ConfigTable table = config.read();
        ConfigFiles asked = new ConfigFiles(source);
        try {
            this.game = factory.create(new GameSetup(tickRate, new GameConfig(table, "", rounding, asked)));
            this.layout = new Layout(game.schema(), tickRate);
        } catch (UsageException e) {
            throw e;
        } catch (Exception | LinkageError e) {
            // Fields are constants, so a mistake in one surfaces from a static initializer.
            Throwable cause = e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e;
            throw new UsageException("game '" + factory.name() + "' cannot start: " + cause, e);
        }
        table.refuseUnknownKeys();
        this.files = asked.close();
        for (Action action : layout.schema().actions()) {
            Duration cooldown = layout.schema().cooldown(action);
            rounding.note(
                    "the cooldown of '" + action + "' in ms",
                    cooldown.toNanos() / 1e6,
                    1e3 * cooldownParts(cooldown) / Ticks.PARTS / tickRate);
        }

        this.description = SchemaText.describe(layout.schema());
    }

    /** Whether a game may be called so. */
    public static boolean isName(String name) {
        return Names.isPlain(name, "-_") && Character.isLetterOrDigit(name.charAt(0));
    }

    public GameFactory factory() {
        return factory;
    }

    public String name() {
        return factory.name();
    }

    public int tickRate() {
        return tickRate;
    }

    public ConfigTree config() {
        return config;
    }

    /** The files that the game has read, by their names in its config. Callers do not change the bytes. */
    public Map<String, byte[]> files() {
        return files;
    }

    public Game game() {
        return game;
    }

    public Schema schema() {
        return layout.schema();
    }

    public Layout layout() {
        return layout;
    }

    /** The schema as text. A server and a client agree when theirs are equal. */
    public String description() {
        return description;
    }

    /** The scores that a player is sent, and a bot can so report. */
    public List<Field> visibleScores() {
        return schema().scores().stream()
                .filter(score -> score.visibility() != Field.Visibility.SERVER)
                .collect(Collectors.toList());
    }

    public List<String> scoreNames() {
        return visibleScores().stream().map(Field::name).collect(Collectors.toList());
    }

    /** The values that this tick rate cannot keep to within 5%, a sentence each. */
    public List<String> warnings() {
        return rounding.warnings();
    }

    /** The cooldown that a player's action would start now, in {@linkplain Ticks#PARTS parts} of a tick. */
    public long cooldownParts(Row player, Action action) {
        return cooldownParts(player.cooldown(game, action));
    }

    /** An input carries one shot of an action at most, so no cooldown is shorter than a tick. */
    public long cooldownParts(Duration cooldown) {
        return cooldown.isNegative()
                ? Ticks.PARTS
                : Math.max(
                        Ticks.PARTS,
                        Ticks.parts(cooldown.compareTo(MAX_COOLDOWN) < 0 ? cooldown : MAX_COOLDOWN, tickRate));
    }

    /** How long a shot may wait on the client behind those triggered before it, without delaying its own successor. */
    public int queueingTicks() {
        return Ticks.covering(QUEUEING, tickRate);
    }

    /** How far a player at top speed goes in one tick, in the game's units. */
    public double topStep() {
        return schema().topSpeed() * schema().unitsPerMetre() / tickRate;
    }

    /** How long either side repeats a silent player's last input: 250 ms. */
    public int extrapolationTicks() {
        return tickRate / 4;
    }
}
