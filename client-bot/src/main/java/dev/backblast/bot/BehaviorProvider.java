package dev.backblast.bot;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Offers a game's behaviours to {@code --behavior}, to scenarios and to the test kit. Name your implementation in
 * {@code META-INF/services/dev.backblast.bot.BehaviorProvider}.
 */
public interface BehaviorProvider {
    /** The {@linkplain GameFactory#name name} of the game. */
    String game();

    /** The behaviours' names. The first is the default, and the one that the built-in {@code cheater} plays. */
    List<String> names();

    /** The counters that the behaviours keep in their {@link Tally}. A threshold can name only those listed here. */
    default List<String> counters() {
        return List.of();
    }

    /** Likewise, their distributions. */
    default List<String> distributions() {
        return List.of();
    }

    /**
     * Makes one bot's behaviour, and a new one after each change of mode.
     *
     * @param random the bot's seeded randomness; with any other source, a seed no longer reproduces a run
     */
    Behavior create(String name, Game game, RandomGenerator random);
}
