package dev.backblast.game;

/**
 * An entity to change. Once it has been removed, or its player has left, all but {@link #id} and {@link #kind} throw an
 * {@link IllegalStateException}. So keep the id, and ask {@link World#find}. Implemented by Backblast only.
 */
public interface Entity extends EntityView, MutableValues {
    /**
     * Makes the entity dead. A dead player does not move, and its actions are void. For {@link Rules}, and for
     * {@link Game#step}.
     */
    void kill();

    /**
     * Starts a new life, with fields as they are. Actions of the old life are void, shots that were aimed at it miss, and
     * the entity is never drawn between the places of the two. For {@link Rules} only.
     */
    void respawn();

    /**
     * Says that the entity changes its place on this tick without crossing the space between, so that it is never drawn
     * there. Its life goes on. {@link Game#move}, {@link Game#perform} and {@link Game#step} may call this too, and it is
     * then predicted.
     */
    void teleport();
}
