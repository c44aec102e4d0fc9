package dev.backblast.client;

import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import java.time.Duration;

/**
 * Hears a room's events, each exactly once and in order, on the thread that updates the client. The outcomes of the own
 * actions are in order too, but may overtake the other events.
 */
public interface ClientListener {
    /** Comes for the players already in the room too, and for the own one. */
    default void playerJoined(int id, String name) {}

    default void playerLeft(int id) {}

    /** Comes once for each action that was triggered. */
    default void actionSettled(Action action, Outcome outcome) {}

    /**
     * Another player's action was carried out: the cue for its firing animation. Cues are left out while the link has a
     * backlog of events, so let nothing else depend on them.
     */
    default void acted(int playerId, Action action, long tick) {}

    /** One of the game's own events. Its values are good until this returns. */
    default void event(Kind kind, Values values, long tick) {}

    /**
     * Play has ended before the rules were known to have had a command. After a kick, a close, a change of mode or a
     * shutdown they have not had it. After a dead link or a newer connection, they may have had it or may yet get it.
     */
    default void commandLost(Kind kind, Values values) {}

    /**
     * The room starts afresh under a mode, and this is the last of the old one. The client is about to be
     * {@link ClientState#CONNECTING} again, so let go of its game, controls and scene, and forget the players. They join
     * anew, with new ids.
     */
    default void modeChanging(String mode) {}

    /** The server is shutting down, and will disconnect the player after the given time. */
    default void serverClosing(Duration timeLeft) {}
}
