package dev.backblast.game;

/** How much one player is told of an entity. */
public enum Sight {
    /** Nothing: not its fields, its input or its actions. */
    HIDDEN,
    VISIBLE,
    /** Visible, with the fields that are {@linkplain Field#alliesOnly kept for allies}. */
    ALLIED
}
