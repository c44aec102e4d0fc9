package dev.backblast.game;

/** Integer fields to read and write. Implemented by Backblast only. */
public interface MutableValues extends Values {
    /** Writes a field. A value outside its range is an error that names it. */
    void set(Field field, int value);

    default void set(Field flag, boolean value) {
        set(flag, value ? 1 : 0);
    }

    /** Adds to a field, stopping at the ends of its range. An angle wraps around. */
    default void add(Field field, int amount) {
        set(field, field.confine((long) get(field) + amount));
    }
}
