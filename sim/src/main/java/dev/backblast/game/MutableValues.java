package dev.backblast.game;

/** Integer fields to read and write. Implemented by Backblast only. */
public interface MutableValues extends Values {
    /** Writes a field. A value outside its range is an error that names it. */
    void set(Field field, int value);

    /** Writes a {@linkplain Field#text text} field. A text that is too long is an error that names it. */
    default void set(Field field, String text) {
        throw new IllegalArgumentException(field + " is not a text field of these values");
    }

    default void set(Field flag, boolean value) {
        set(flag, value ? 1 : 0);
    }

    /** Writes a {@linkplain Field#tick tick field}. */
    default void setTick(Field field, long tick) {
        set(field, (int) (tick & ((1 << Field.TICK_BITS) - 1)));
    }

    /** Adds to a field, stopping at the ends of its range. An angle wraps around. */
    default void add(Field field, int amount) {
        set(field, field.confine((long) get(field) + amount));
    }
}
