package dev.backblast.internal.client;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.message.Stats;

/** Hears what happens inside a client that no game needs to know. It is called on the client's thread. */
public interface ClientObserver {
    ClientObserver NONE = new ClientObserver() {};

    /** The client is in a room. This comes before all else. */
    default void joined(ClientSession session) {}

    default void snapshotArrived() {}

    default void statsArrived(Stats stats) {}

    default void roundTrip(long nanos) {}

    /** A de-sync of the own player, which {@code snapped} if it was too large to blend. */
    default void rolledBack(double metres, boolean snapped) {}

    /** An input has started an action. */
    default void actionStarted(Action action) {}

    /** Comes exactly once for each action that was started, and in their order. */
    default void actionSettled(Action action, Outcome outcome) {}

    /** The server has carried out an action that this client never started. */
    default void actionUnasked() {}
}
