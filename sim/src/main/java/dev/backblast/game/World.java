package dev.backblast.game;

import dev.backblast.internal.sim.NotOnClients;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One room's state, as its {@link Rules} see it. Implemented by Backblast only. */
public interface World {
    /** The most entities in a room, players included. */
    int MAX_ENTITIES = 1024;

    /** The most entities that all predict, besides players. A player's launches must fit in what those leave over. */
    int MAX_PREDICTED = 64;

    /** The most bytes that the fields of those entities take together, so that every snapshot can carry them. */
    int MAX_PREDICTED_BYTES = 800;

    /** The most players in a room, fillers included, if they are {@linkplain Schema.Builder#predicted predicted}. */
    int MAX_PREDICTED_PLAYERS = 64;

    /** The room's name. */
    String name();

    /** A UUID that no other world shares, on any server. It is the {@code match} in the lines of this world's results. */
    String matchId();

    /** The mode that is being played, or an empty string for the server's own game config. */
    String mode();

    /** The {@linkplain Kind#room room-wide fields}. */
    MutableValues state();

    /** Players, fillers and spectators, in the order in which they came. */
    List<Member> members();

    Member member(Entity player);

    /**
     * Adds a player whose input the rules supply. It joins by the end of the tick. It takes no seat
     * from a person and does not keep the room open, and it leaves when it is kicked.
     */
    Member addFiller(String name, Filler mind);

    /**
     * Removes a member by the end of the tick. Its client gets the events emitted so far, and is then shown the reason,
     * which may have 500 bytes of UTF-8.
     */
    void kick(Member member, String reason);

    /** Ends the room after this tick. Its members get the events emitted so far, and are then shown the reason. */
    void close(String reason);

    /**
     * Ends this world after this tick, and starts the room afresh under a mode, which may be the same. The people stay
     * connected, and the new rules meet each of them once its client has loaded. Fillers are left behind. If the room is
     * {@linkplain #close closed} as well, it closes.
     *
     * @throws IllegalArgumentException if the server has no such mode
     */
    void changeMode(String mode);

    /** How many people of the world before a {@linkplain #changeMode change of mode} have yet to join this one. */
    int awaited();

    /** Hands a result of up to 65,536 characters to the server's backend, without waiting for it. */
    void report(String result);

    /** Ties a spectator to what one player can see. With null it sees only what every player may see, as at first. */
    void follow(Member spectator, @Nullable Entity player);

    /** Lets a spectator see the public fields of every entity, whatever {@link Rules#sight} says, until {@link #follow}. */
    void showAll(Member spectator);

    /**
     * The room as the acting player saw it when it triggered the action. Call it during {@link Rules#act}. An entity that
     * has died or respawned since is left out.
     */
    Surroundings seenBy(Entity player);

    /** Rises by one each tick, from an arbitrary start. */
    long tick();

    /** The players, living and dead, in the order in which they joined. */
    List<Entity> players();

    /** The entities of one kind, oldest first. It is safe to spawn and remove while going through them. */
    List<Entity> entities(Kind kind);

    @Nullable
    Entity find(int id);

    /** The player whose {@link Game#launch} made an entity, or null if none did or it has left. */
    @Nullable
    Entity launcher(Entity entity);

    /** Whether no entity of any kind fits. Places for players are set aside, so a full world still takes them. */
    boolean full();

    /** Whether {@link #spawn} would fail for a kind. One that all predict has a {@linkplain #MAX_PREDICTED limit} too. */
    boolean full(Kind kind);

    /** Adds an entity whose fields hold their initial values. */
    Entity spawn(Kind kind);

    /** Removes an entity other than a player, once the present call into the rules returns. */
    void remove(Entity entity);

    /** Starts an event, which every connected member receives exactly once. Set its fields before the rules return. */
    MutableValues emit(Kind event);

    /** As {@link #emit}, for the connected members that a predicate picks now. The others are sent nothing of it. */
    MutableValues emitTo(Kind event, Predicate<Member> to);

    /** The room's seeded randomness. With any other source, a seed no longer reproduces a run. */
    @NotOnClients
    RandomGenerator random();
}
