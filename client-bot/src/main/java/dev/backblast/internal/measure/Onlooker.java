package dev.backblast.internal.measure;

import dev.backblast.game.Action;

/** Watches one connection of a bot beside its {@link Meter}, on the bot's thread, and changes nothing. */
public interface Onlooker {
    void frameDrawn();

    void rolledBack(double metres, boolean snapped);

    void actionStarted(Action action);

    /** The connection was lost before the server's verdict came. */
    void actionUnanswered(Action action);

    void ended();
}
