package dev.backblast.game;

import java.time.Duration;
import java.util.List;

/**
 * A table of a game's TOML file. A bad value, or a key that the game never asks for, stops the server with the file,
 * line and key. Implemented by Backblast only.
 */
public interface Config {
    boolean has(String key);

    String text(String key, String fallback);

    boolean flag(String key, boolean fallback);

    int integer(String key, int fallback, int min, int max);

    double decimal(String key, double fallback, double min, double max);

    /** A number that the file must give. */
    double requiredDecimal(String key, double min, double max);

    /** A duration with its unit, as in {@code "250ms"}. */
    Duration duration(String key, Duration fallback, Duration min, Duration max);

    /**
     * The bytes of the file that a key names, relative to the config's folder. Clients are sent them, so ask for every file
     * while the game is being made, and on both sides alike.
     */
    byte[] file(String key);

    /** The table under a key, which is empty when the file has none. */
    Config section(String key);

    /** The tables written as {@code [[key]]}, in order. */
    List<Config> sections(String key);

    /**
     * Says what a key's value really comes to once the game has rounded it to whole ticks or units. If that is over 5%
     * off, the server and the reports warn of it.
     */
    void rounded(String key, double asked, double effective);

    /** An exception to throw for a value that the game cannot use. Its message gives the key's place. */
    IllegalArgumentException error(String key, String problem);
}
