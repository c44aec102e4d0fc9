package dev.backblast.game;

/**
 * Makes a game. Name your implementation in {@code META-INF/services/dev.backblast.game.GameFactory}, and
 * {@code --game} finds it.
 */
public interface GameFactory {
    /** The name that {@code --game} takes: lower-case letters, digits, {@code -} and {@code _}. */
    String name();

    /** Makes the game. The server and its clients call this with the same setup, and must get the same game. */
    Game create(Setup setup);
}
