package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Game;
import dev.backblast.game.Schema;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.OwnMetrics;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a game's behaviours by name. Every game that has one also has {@code cheater:ACTION} for each action, and
 * {@code cheater} for the first.
 */
public final class Behaviors {
    public static final String CHEATER = "cheater";

    /** Makes one bot's behaviour. */
    public interface Maker {
        Behavior make(Game game, RandomGenerator random);
    }

    /** A behaviour that was asked for, and what its client holds itself to. */
    public record Choice(String name, Maker maker, InputLimits limits, OwnMetrics metrics) {
        /** An honest one that declares no metrics. */
        public Choice(String name, Maker maker) {
            this(name, maker, InputLimits.HONEST, OwnMetrics.NONE);
        }
    }

    private final String game;
    private final Map<String, Choice> choices = new LinkedHashMap<>();

    /** The behaviours that a class loader offers for a game; {@code Games.loaderOf} makes one for a person's jars. */
    public Behaviors(LoadedGame game, ClassLoader loader) {
        this(game.name(), game.schema(), loader);
    }

    public Behaviors(String game, Schema schema, ClassLoader loader) {
        this.game = game;
        Map<String, ClassLoader> origins = new HashMap<>();
        for (BehaviorProvider provider : Games.services(BehaviorProvider.class, loader)) {
            for (String name : provider.game().equals(game) ? provider.names() : List.<String>of()) {
                String key = name.toLowerCase(Locale.ROOT);
                // A person's jars come after the class path, and their behaviours replace built-in ones.
                ClassLoader origin = provider.getClass().getClassLoader();
                if (origin.equals(origins.put(key, origin))) {
                    continue;
                }
                choices.put(
                        key,
                        new Choice(
                                name,
                                (played, random) -> provider.create(name, played, random),
                                InputLimits.HONEST,
                                new OwnMetrics(provider.counters(), provider.distributions())));
            }
        }
        if (!choices.isEmpty()) {
            Choice honest = find(null);
            choices.putIfAbsent(CHEATER, Cheater.of(CHEATER, honest, 0));
            for (int i = 0; i < schema.actions().size(); i++) {
                String name = CHEATER + ":" + schema.actions().get(i);
                choices.putIfAbsent(name, Cheater.of(name, honest, i));
            }
        }
    }

    public static boolean isCheater(String name) {
        return name.equals(CHEATER) || name.startsWith(CHEATER + ":");
    }

    /** Whether the game has no bots. */
    public boolean isEmpty() {
        return choices.isEmpty();
    }

    /** Makes measurements list every metric that the behaviours declare. */
    public void declareMetricsIn(Measurements measurements) {
        choices.values().forEach(choice -> choice.metrics.declareIn(measurements));
    }

    /**
     * A behaviour by name, or with none the game's default.
     *
     * @throws UsageException naming those that there are
     */
    public Choice find(@Nullable String name) {
        if (choices.isEmpty()) {
            throw new UsageException("the game '" + game + "' has no bots: it needs META-INF/services/"
                    + BehaviorProvider.class.getName());
        }
        Choice choice = name == null
                ? choices.values().iterator().next()
                : choices.get(name.strip().toLowerCase(Locale.ROOT));
        if (choice == null) {
            throw new UsageException(
                    "unknown behavior '" + name + "'; " + game + " has " + String.join(", ", choices.keySet()));
        }
        return choice;
    }
}
