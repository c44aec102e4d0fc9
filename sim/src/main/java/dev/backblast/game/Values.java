package dev.backblast.game;

/** Fields to read: an entity's, an input's, an event's or a command's. Implemented by Backblast only. */
public interface Values {
    /** Reads a field. One of another kind is an error. */
    int get(Field field);

    /** Reads a {@linkplain Field#text text} field. It holds whatever its sender typed. */
    default String text(Field field) {
        throw new IllegalArgumentException(field + " is not a text field of these values");
    }

    /**
     * How long before {@code now} the tick in a {@linkplain Field#tick tick field} was, which is negative while it is yet
     * to come. That holds within 2^27 ticks either way, or 25 days at 60 a second.
     */
    default int ticksSince(Field tick, long now) {
        int unused = Integer.SIZE - Field.TICK_BITS;
        return (int) (now - get(tick)) << unused >> unused;
    }

    /** Whether a {@linkplain Field#flag flag} is set. */
    default boolean is(Field flag) {
        return get(flag) != 0;
    }
}
