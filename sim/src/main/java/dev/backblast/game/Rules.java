package dev.backblast.game;

import java.util.Optional;

/**
 * The server-only rules of one room, called on the server's thread. An exception closes that room and no other.
 *
 * <p>In each tick commands are carried out, then every player moves, then actions run, then predicted entities step,
 * then {@link #tick}.
 */
public interface Rules {
    /**
     * Why a newcomer may not come in, in words for that person, or empty to let it. One whose token names no room then
     * tries the next, and last a new one. It is not asked on a return, or after a change of mode.
     */
    default Optional<String> refusal(Member newcomer) {
        return Optional.empty();
    }

    /** Places a new player, whose fields hold their initial values. */
    void join(Entity player);

    /**
     * A connection has begun: a new player's after {@link #join}, a spectator's, or that of a player who has come back.
     * It has heard no earlier event, so this is the place to tell it what it must know.
     */
    default void connected(Member member) {}

    /** Carries out a command. It may come from a dead player or a spectator, and its values are whatever they chose. */
    default void command(Member from, Kind command, Values values) {}

    /**
     * Says how much a player is told of another entity. It is asked for every pair before each snapshot, so it should be
     * quick, and it may change nothing. The own player is always {@link Sight#ALLIED}. Now and then an argument is a
     * stand-in whose methods all throw, to learn whether the answer depends on it. Let that exception pass.
     */
    default Sight sight(EntityView viewer, EntityView entity) {
        return Sight.VISIBLE;
    }

    /** A player is about to be removed. */
    default void leave(Entity player) {}

    /**
     * Carries out an action that the limiter has allowed. The actions of one tick are simultaneous, so its player was
     * alive when they began, but another's action may have killed or respawned it since. {@link World#seenBy} has it as
     * it was.
     *
     * @param input the input that carried the action, even if it arrived late
     * @param lagTicks the lag compensation granted: how far to advance a projectile at once
     */
    default void act(Entity player, Action action, Values input, int lagTicks) {}

    void tick();

    /**
     * The room has ended: it is empty, it was closed, it changes its mode, or the server has stopped. This is called once, and last, unless the
     * rules have thrown. It is the place to {@linkplain World#report report} a result, and whoever is still there hears
     * the events that it emits.
     */
    default void ended() {}
}
