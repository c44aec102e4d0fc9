package dev.backblast.internal.message;

import dev.backblast.internal.sim.LoadedGame;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** The constants of the game's wire format, and its arithmetic on counters that wrap. */
public final class Wire {
    /** The one version that a server and its clients speak. */
    public static final int VERSION = 3;

    /** The most events, or snapshots, that a server keeps track of for a client that has not acknowledged them. */
    public static final int MAX_UNACKNOWLEDGED = 8192;

    /** The snapshots that either side keeps, of which any but the oldest can be a baseline. */
    public static final int BASELINES = 32;

    /** What IP, UDP, the connection layer and a message's header add to its bits, roughly. */
    public static final int OVERHEAD_BYTES = 56;

    public static final int TICK_BITS = 16;
    public static final int INPUT_BITS = 16;
    public static final int EVENT_BITS = 16;
    public static final int SHOT_BITS = 12;
    public static final int SHIFT_BITS = 8;
    public static final int COMMAND_BITS = 16;
    public static final int COMMAND_PROGRESS_BITS = 8;

    static final int MAX_NAME_BYTES = 64;

    // Every counter starts just below its wrap, so that each run crosses it within seconds rather than in production.
    public static final long FIRST_TICK = (1 << TICK_BITS) - 200;
    public static final long FIRST_INPUT = (1 << INPUT_BITS) - 100;
    public static final long FIRST_EVENT = (1 << EVENT_BITS) - 10;
    public static final long FIRST_COMMAND = (1 << COMMAND_BITS) - 3;
    public static final int SHOTS_AT_START = (1 << SHOT_BITS) - 3;

    private Wire() {}

    /** Why a client of another version is refused, in words for its player. */
    public static String mismatch(int clientVersion) {
        return (clientVersion < VERSION
                        ? "update the game to play on this server"
                        : "this server is older than the game, and needs an update")
                + " (the server speaks wire version " + VERSION + ", and the client " + clientVersion + ")";
    }

    /** The number nearest to {@code reference} that ends in the given low bits. */
    public static long widen(long lowBits, int bits, long reference) {
        int unused = Long.SIZE - bits;
        return reference + ((lowBits - reference) << unused >> unused);
    }

    /** How many times a shot counter rose between two readings. */
    public static int shotsBetween(int earlier, int later) {
        return (later - earlier) & ((1 << SHOT_BITS) - 1);
    }

    /** A time held, as it goes on the wire. */
    public static int millis(long nanos) {
        return (int) Math.max(0, Math.min((nanos + 500_000) / 1_000_000, Integer.MAX_VALUE));
    }

    /** What a client presents to show that it has the server's schema: the CRC-32 of its description. */
    public static int fingerprint(LoadedGame game) {
        CRC32 crc = new CRC32();
        crc.update(game.description().getBytes(StandardCharsets.UTF_8));
        return (int) crc.getValue();
    }

    /** Text from the other side, made safe for a log line or a terminal. */
    public static String printable(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            boolean separates = chars[i] == '\u2028' || chars[i] == '\u2029';
            chars[i] = separates || Character.isISOControl(chars[i]) ? '?' : chars[i];
        }
        return new String(chars);
    }
}
