package dev.backblast.client;

import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import java.util.List;
import java.util.Map;

/**
 * What a client draws on one frame: its own player and whatever else it predicts in the present, and the rest a
 * moment in the past. The objects are
 * reused, so read them before the next frame. Implemented by Backblast only.
 */
public interface Scene {
    /** The own player. A spectator's is a dead one with the id 0. */
    EntityView self();

    boolean spectating();

    /** The {@linkplain Kind#room room-wide fields}, as they were at the scene's tick. */
    Values state();

    /** The names of all the room's players by id, those out of sight included, as a scoreboard lists them. */
    Map<Integer, String> players();

    /** The other players in sight, living and dead. */
    List<EntityView> others();

    /** The entities of one kind. For the player's kind, these are the {@link #others}. */
    List<EntityView> entities(Kind kind);

    /** The server tick at which all that is not predicted is drawn. */
    double tick();

    /**
     * The server tick at which the own player and all else that is predicted are drawn. A spectator predicts nothing, and
     * so has {@link #tick} here.
     */
    double selfTick();

    /**
     * The id in this scene of the entity that a field or an event names. It differs only for what the own player has
     * {@linkplain dev.backblast.game.Game#launch launched}, which keeps the id that it had before the server knew of it.
     */
    int drawnId(int id);

    /** A player's name, or an empty string if no such player is in the room or still drawn. */
    String name(int playerId);
}
