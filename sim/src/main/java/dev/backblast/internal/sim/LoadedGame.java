package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Config;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.internal.text.TomlSection;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import java.util.regex.Pattern;

/** A game made from its setup, with what the netcode derives from it. Immutable, and shared between threads. */
public final class LoadedGame {
    /** The most bytes of configuration, which every client is sent when it joins. */
    public static final int MAX_CONFIG_BYTES = 32 * 1024;

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,31}");

    private final GameFactory factory;
    private final int tickRate;
    private final String configText;
    private final Game game;
    private final Layout layout;
    private final String description;

    private record GameSetup(int tickRate, Config config) implements Setup {}

    /**
     * Makes the game.
     *
     * @param configName the file's name in messages
     * @throws UsageException for a mistake in the configuration or the schema
     */
    public LoadedGame(GameFactory factory, int tickRate, String configName, String configText) {
        if (!NAME.matcher(factory.name()).matches()) {
            throw new UsageException("game '" + factory.name()
                    + "' needs a name of up to 32 lower-case letters, digits, hyphens and underscores");
        }
        this.factory = factory;
        this.tickRate = tickRate;
        this.configText = configText;
        TomlSection config = TomlSection.parse(configName, configText);
        try {
            this.game = factory.create(new GameSetup(tickRate, new TomlConfig(config)));
            this.layout = new Layout(game.schema(), tickRate);
        } catch (UsageException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            // Fields are constants, so a mistake in one surfaces from a static initializer.
            Throwable cause = e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e;
            throw new UsageException("game '" + factory.name() + "' cannot start: " + cause, e);
        }
        config.refuseUnknownKeys();
        this.description = SchemaText.describe(layout.schema(), tickRate);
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

    public String configText() {
        return configText;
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

    public List<String> scoreNames() {
        return schema().scores().stream().map(Field::name).toList();
    }

    public int cooldownTicks(Action action) {
        return Ticks.covering(schema().cooldown(action), tickRate);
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
