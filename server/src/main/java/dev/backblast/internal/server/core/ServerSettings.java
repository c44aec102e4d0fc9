package dev.backblast.internal.server.core;

import dev.backblast.internal.text.Ranges;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * How a server plays.
 *
 * @param fixedBufferTicks a depth beyond the median arrival for every input buffer, or empty to let them adapt
 * @param lagCompensation the head start that an action is granted
 * @param snapshotPacing whether a link that cannot carry all snapshots is sent fewer
 * @param maxRewind how far into the past {@code World.seenBy} may look
 * @param rejoinGrace how long the seat of a player whose connection has dropped is held
 */
public record ServerSettings(
        int tickRate,
        int snapshotRate,
        int roomSize,
        int maxPlayers,
        Duration fireLeniency,
        OptionalInt fixedBufferTicks,
        Duration lagCompensation,
        boolean snapshotPacing,
        Duration maxRewind,
        Duration rejoinGrace) {

    public static final int MAX_ROOM_SIZE = 256;
    public static final int MAX_PLAYERS = 65_535;
    public static final int MAX_FIXED_BUFFER_TICKS = 60;
    public static final Duration MAX_FIRE_LENIENCY = Duration.ofSeconds(2);
    public static final Duration MAX_LAG_COMPENSATION = Duration.ofSeconds(1);
    public static final Duration MAX_REWIND = Duration.ofSeconds(2);
    public static final Duration MAX_REJOIN_GRACE = Duration.ofHours(1);

    public static final ServerSettings DEFAULTS = new ServerSettings(
            60,
            30,
            16,
            1024,
            Duration.ofMillis(250),
            OptionalInt.empty(),
            Duration.ofMillis(100),
            true,
            Duration.ofMillis(400),
            Duration.ZERO);

    public ServerSettings {
        Ranges.require("snapshot-rate", snapshotRate, 1, tickRate);
    }
}
