package dev.backblast.server;

import dev.backblast.game.GameFactory;
import dev.backblast.game.World;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;

/**
 * The settings of a {@link GameServer}. A bad value is an {@link IllegalArgumentException} that names its setting.
 * Implemented by Backblast only.
 */
public interface GameServerBuilder {
    /**
     * Gives any setting of the {@code server} command, by its flag's name: {@code set("tick-rate", "30")}. With
     * {@code set("config", file)} the rest come from a file. Variables of the environment are not read.
     */
    GameServerBuilder set(String flag, String... values);

    GameServerBuilder game(GameFactory factory);

    /** Gives the game the text of its TOML config, in place of any file. */
    GameServerBuilder gameConfig(String toml);

    /** Adds a mode that tokens may ask for, with the text of its TOML config. */
    GameServerBuilder mode(String name, String toml);

    /** Gives those configs a file that they name, for {@link dev.backblast.game.Config#file}. */
    GameServerBuilder gameFile(String name, byte[] content);

    /** Sets where to listen, as {@code HOST:PORT}. Port 0 takes any that is free. */
    GameServerBuilder bind(String address);

    /** Sets the key, as 64 hex digits. To change keys while the server runs, set {@code key-file} instead. */
    GameServerBuilder key(String hexKey);

    /** Serves metrics, health checks and the live view at {@code HOST:PORT}. */
    GameServerBuilder admin(String address);

    /** Lets browsers in at {@code HOST:PORT}: by WebTransport on that UDP port, and by WebSocket on that TCP port. */
    GameServerBuilder web(String address);

    /**
     * Hears a room's name and what its rules have {@linkplain World#report reported}, in order, on a thread where it may
     * block. If it throws, it is given the same result again later. Without it, results are logged.
     */
    GameServerBuilder onResult(BiConsumer<String, String> backend);

    /**
     * Opens the ports and starts ticking. The program's logging is left alone, unless a {@code log-} setting was given.
     *
     * @throws UncheckedIOException if a port cannot be opened
     */
    GameServer start();
}
