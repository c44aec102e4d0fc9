package dev.backblast.game;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Somebody in a room: a player, a spectator or a {@linkplain World#addFiller filler}. A player who drops and comes back
 * is the same member, so members may be kept and used as keys. Implemented by Backblast only.
 */
public interface Member {
    /** The id in the member's token, or 0 for a filler. */
    long clientId();

    String name();

    /** A copy of the game's data in the token. For a token from another matchmaker, it is all 256 bytes of user data. */
    byte[] data();

    /** The smoothed round trip, which is zero until the server has measured one. */
    Duration roundTrip();

    /** The member's entity. A spectator has none, and nor has a newcomer who is yet to join or a member who has left. */
    @Nullable
    Entity player();

    boolean isSpectator();

    boolean isFiller();

    /** False while a dropped player's seat is held, and for a filler. */
    boolean isConnected();
}
