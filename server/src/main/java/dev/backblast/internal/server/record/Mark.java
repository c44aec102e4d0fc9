package dev.backblast.internal.server.record;

import java.util.List;

/**
 * Something that happened on one tick.
 *
 * @param player the id of whom it concerns, or 0
 * @param index which of the schema's events or actions it is, or 0
 */
public record Mark(long tick, Type type, int player, int index, List<Integer> numbers, List<String> texts) {
    /** What a mark tells. The codes are stored in files. */
    public enum Type {
        /** A player's name, and on the server's track its link. It opens each chunk, and follows a change of state. */
        PRESENT(0),
        JOINED(1),
        LEFT(2),
        EVENT(3),
        /** The server has carried out an action. */
        ACTED(4),
        GHOST_SHOT(5),
        STARVED(6),
        ROLLBACK(7),
        /** A bot has played an action's animation. */
        ANIMATED(8),
        CLOSED(9);

        private final int code;

        Type(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** Why a shot was a ghost: the first number of its mark. */
    public static final int REFUSED = 0;

    public static final int INPUT_LOST = 1;
    public static final int UNANSWERED = 2;

    public static Mark of(long tick, Type type, int player, int index, Integer... numbers) {
        return new Mark(tick, type, player, index, List.of(numbers), List.of());
    }

    public static Mark withText(long tick, Type type, int player, String text, Integer... numbers) {
        return new Mark(tick, type, player, 0, List.of(numbers), List.of(text));
    }

    /** Roughly what it takes in memory, and more than it takes in a file. */
    int weightBytes() {
        int bytes = 64 + 20 * numbers.size();
        for (String text : texts) {
            bytes += 48 + 3 * text.length();
        }
        return bytes;
    }
}
