package dev.backblast.game;

/**
 * The server-only rules of one room, called on the server's thread. An exception closes that room and no other.
 *
 * <p>In each tick every player moves, then actions run, then {@link #tick}.
 */
public interface Rules {
    /** Places a new player, whose fields hold their initial values. */
    void join(Entity player);

    /** A player is about to be removed. */
    default void leave(Entity player) {}

    /**
     * Carries out an action of a living player that the limiter has allowed.
     *
     * @param input the input that carried the action, even if it arrived late
     * @param lagTicks the lag compensation granted: how far to advance a projectile at once
     */
    default void act(Entity player, Action action, Values input, int lagTicks) {}

    void tick();
}
