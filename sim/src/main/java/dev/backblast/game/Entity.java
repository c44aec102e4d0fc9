package dev.backblast.game;

/** An entity to change. Keep its {@link #id} between ticks, not the object. Implemented by Backblast only. */
public interface Entity extends EntityView, MutableValues {
    /** Makes the entity dead. A dead player does not move, and its actions are void. For {@link Rules} only. */
    void kill();

    /**
     * Starts a new life, with fields as they are. Clients never draw the entity between the places of two lives, so
     * this also serves for a teleport. For {@link Rules} only.
     */
    void respawn();
}
