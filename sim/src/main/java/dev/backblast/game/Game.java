package dev.backblast.game;

import java.time.Duration;

/**
 * The seam between a game and the netcode.
 *
 * <p>A game is immutable: one instance serves many rooms and threads. What changes lives in entities' fields or, if
 * no client needs it, in the room's {@link Rules}.
 */
public interface Game {
    /** It is asked for often, so make it once. */
    Schema schema();

    /**
     * Moves one living player by one tick. The server, prediction and extrapolation all run this, so its result may
     * depend only on its arguments, and it may not touch {@linkplain Field#serverOnly server-only} fields. A game
     * writes this or the {@linkplain #move(Entity, Values, Surroundings) longer one}.
     */
    default void move(Entity player, Values input) {}

    /**
     * As {@link #move(Entity, Values)}, for movement that depends on doors, platforms or other players. A game that
     * overrides this is moved by it alone, and the other is never called.
     *
     * @param around the room as it was before this tick; a predicting client passes the best that it knows
     */
    default void move(Entity player, Values input, Surroundings around) {
        move(player, input);
    }

    /**
     * Whether a living player can start an action, cooldown aside: an empty gun cannot. The client asks before it plays
     * the animation and the server before it acts, so this is held to the same conditions as {@link #move}.
     */
    default boolean allows(EntityView player, Action action) {
        return true;
    }

    /**
     * The cooldown that a living player's action would start now, for a haste pickup or a weapon's own rate. It is asked
     * on every tick and before {@link #perform}, and is held to the same conditions as {@link #move}. A cooldown that has
     * started keeps its length. It lasts from one tick to a week.
     */
    default Duration cooldown(EntityView player, Action action) {
        return schema().cooldown(action);
    }

    /**
     * The predicted part of an action: its effect on the player alone, such as a dash. It runs after {@link #move}, on
     * the client at once and on the server when the limiter allows, and is held to the same conditions.
     */
    default void perform(Entity player, Action action, Values input) {}

    /**
     * Makes the entities that an action throws or fires, so that its player sees them at once. It runs after
     * {@link #perform}, and is held to the same conditions. They take their first {@link #step} on the same tick.
     */
    default void launch(EntityView player, Action action, Values input, Spawner spawner) {}

    /**
     * Moves one living entity of a {@linkplain Schema.Builder#predicted predicted} kind by one tick, after the players'
     * moves and actions. It is held to the same conditions as {@link #move}, but may {@linkplain Entity#kill kill} its
     * entity, which then rests until the rules remove it.
     *
     * @param around the public fields of the players as they are now, and of the other entities as they were before this
     *     tick. On the server those are all of them, whatever {@link Rules#sight} says.
     */
    default void step(Entity entity, Surroundings around) {}

    /** Makes the server-only rules of one new room. */
    Rules rules(World world);

    /** Chooses the keys with which a person tries the game in {@code play}, and in the ready page of {@code web}. */
    default void hints(PlayHints hints) {}
}
