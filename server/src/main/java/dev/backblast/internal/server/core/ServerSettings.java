package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Terms;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * How a server plays.
 *
 * @param fixedBufferTicks a depth beyond the median arrival for every input buffer, or empty to let them adapt
 * @param lagCompensation the head start that an action is granted
 */
public record ServerSettings(
        int tickRate,
        int snapshotRate,
        int roomSize,
        int maxPlayers,
        Duration fireLeniency,
        OptionalInt fixedBufferTicks,
        Duration lagCompensation) {
    public static final int MIN_TICK_RATE = Terms.MIN_TICK_RATE;
    public static final int MAX_TICK_RATE = Terms.MAX_TICK_RATE;
    public static final int MAX_ROOM_SIZE = 256;
    public static final int MAX_PLAYERS = 65_535;
    public static final int MAX_FIXED_BUFFER_TICKS = 60;
    public static final Duration MAX_FIRE_LENIENCY = Duration.ofSeconds(2);
    public static final Duration MAX_LAG_COMPENSATION = Duration.ofSeconds(1);
    public static final ServerSettings DEFAULTS =
            new ServerSettings(60, 30, 16, 1024, Duration.ofMillis(250), OptionalInt.empty(), Duration.ofMillis(100));

    public ServerSettings {
        require("tick-rate", tickRate, MIN_TICK_RATE, MAX_TICK_RATE);
        require("snapshot-rate", snapshotRate, 1, tickRate);
        require("room-size", roomSize, 1, MAX_ROOM_SIZE);
        require("max-players", maxPlayers, 1, MAX_PLAYERS);
        require("input-buffer", fixedBufferTicks.orElse(0), 0, MAX_FIXED_BUFFER_TICKS);
        require("fire-leniency", fireLeniency, MAX_FIRE_LENIENCY);
        require("lag-compensation", lagCompensation, MAX_LAG_COMPENSATION);
    }

    private static void require(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new UsageException(name + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    private static void require(String name, Duration value, Duration max) {
        if (value.isNegative() || value.compareTo(max) > 0) {
            throw new UsageException(
                    name + " must be from 0ms to " + Durations.format(max) + ", not " + Durations.format(value));
        }
    }
}
