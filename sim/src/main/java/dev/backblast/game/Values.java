package dev.backblast.game;

/** Integer fields to read: an entity's, an input's or an event's. Implemented by Backblast only. */
public interface Values {
    /** Reads a field. One of another kind is an error. */
    int get(Field field);

    /** Whether a {@linkplain Field#flag flag} is set. */
    default boolean is(Field flag) {
        return get(flag) != 0;
    }
}
