package dev.backblast.internal.measure;

import dev.backblast.game.Action;

/** Watches one connection of a bot beside its {@link Meter}, on the bot's thread, and changes nothing. */
public interface Onlooker {
    Onlooker NOBODY = new Onlooker() {};

    default void frameDrawn() {}

    default void rolledBack(double metres, boolean snapped) {}

    default void actionStarted(Action action) {}

    /** The connection was lost before the server's verdict came. */
    default void actionUnanswered(Action action) {}

    default void ended() {}
}
