package dev.backblast.internal.client;

/**
 * The ways in which a client hides its link. A game always has them all, and {@code play} switches them off for show.
 *
 * @param prediction without it, the own player is drawn from snapshots like any other, and so is all else
 * @param entityPrediction without it, only the own player is drawn in the present
 * @param blending without it, every rollback snaps
 * @param extrapolation without it, an entity stands still when its snapshots run out, and jumps when they return
 */
public record ClientAids(boolean prediction, boolean entityPrediction, boolean blending, boolean extrapolation) {
    static final ClientAids ALL = new ClientAids(true, true, true, true);
}
