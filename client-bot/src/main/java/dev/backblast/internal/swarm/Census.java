package dev.backblast.internal.swarm;

/** How the seats stand after a step. */
final class Census {
    int playing;
    int refused;
    /** In any state but empty. */
    int occupied;
    /** Wanted, and neither playing nor refused. */
    int joining;
    /** Those of the joining whose very first attempt is still to end. */
    int unanswered;
    /** Those of the unanswered whose first attempt is still to begin. */
    int unasked;
    /** Whether the generator itself, or the game's code in it, cannot go on. */
    boolean broken;

    void add(Census other) {
        playing += other.playing;
        refused += other.refused;
        occupied += other.occupied;
        joining += other.joining;
        unanswered += other.unanswered;
        unasked += other.unasked;
        broken |= other.broken;
    }
}
