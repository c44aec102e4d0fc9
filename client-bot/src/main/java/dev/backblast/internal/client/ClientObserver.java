package dev.backblast.internal.client;

import java.util.List;

/** Hears everything that a client can measure about its player's experience. Called on the client's thread. */
public interface ClientObserver {
    /** An observer for a client that nobody measures. */
    ClientObserver NONE = new ClientObserver() {};

    /** What became of a firing animation. */
    enum ShotResult {
        SPAWNED,
        VOID,
        /** Refused, lost, or still unanswered when the connection ended. */
        GHOST
    }

    /** The player is in a room, of a game that keeps the given scores (the arena: hits, kills and deaths). */
    default void joined(List<String> scoreNames) {}

    default void datagramSent(int bytes) {}

    default void datagramReceived(int bytes) {}

    default void roundTrip(long nanos) {}

    /** The server's counters since its previous report, about once a second. */
    default void serverReport(ServerReport report) {}

    /** A de-sync of the own player, which {@code snapped} if it was too large to blend. */
    default void rollback(double metres, boolean snapped) {}

    /**
     * The own player on one tick, in metres. The array is reused.
     *
     * @param xy x and y of: the newest state from the server, the primary context, the secondary, and what is drawn
     * @param blending whether a secondary context exists; otherwise its place repeats the primary's
     */
    default void ownFrame(double[] xy, boolean blending) {}

    /**
     * The living players drawn on one tick.
     *
     * @param players all of them, the own one included
     * @param glitches how many of those glitched
     * @param others all but the own one
     * @param extrapolated how many of the others were drawn by extrapolation
     */
    default void frame(int players, int glitches, int others, int extrapolated) {}

    /** Comes exactly once for each firing animation, with the time at which it was played. */
    default void shotSettled(ShotResult result, long animatedNanos) {}

    /** The server acted on a shot that this client never animated. */
    default void shotUnasked() {}

    /** One of the own player's scores rose. */
    default void scored(String name, int points) {}
}
