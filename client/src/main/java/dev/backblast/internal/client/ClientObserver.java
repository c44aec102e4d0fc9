package dev.backblast.internal.client;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.message.Stats;

/** Hears what happens inside a client that no game needs to know. It is called on the client's thread. */
public interface ClientObserver {
    ClientObserver NONE = new ClientObserver() {};

    /** The client is in a room. This comes before all else, and again after a change of mode. */
    default void joined(ClientSession session) {}

    /** That session is over, and the connection goes on. */
    default void modeChanging() {}

    default void snapshotArrived() {}

    /** One of the room's events has come, when the scene was so many ticks past it. */
    default void eventArrived(double lateTicks) {}

    default void statsArrived(Stats stats) {}

    default void roundTrip(long nanos) {}

    /** Something in a snapshot was not, to the last unit, what had been predicted for that input. */
    default void mismatched() {}

    /** A de-sync of the own player, which {@code snapped} if it was too large to blend. */
    default void rolledBack(double metres, boolean snapped) {}

    /** The player has triggered an action, and plays its animation. */
    default void actionStarted(Action action) {}

    /**
     * The server's verdict on the oldest action that had none, the tick on which it was given, and whether its rewind was
     * cut short.
     */
    default void actionSettled(Action action, Outcome outcome, long tick, boolean clamped) {}

    /** The oldest action will never have a verdict, because the client has left or else has {@code lost} its server. */
    default void actionAbandoned(Action action, boolean lost) {}

    /** The server has carried out an action that this client never started. */
    default void actionUnasked() {}
}
