package dev.backblast.client;

/** What became of an action that the player triggered. */
public enum Outcome {
    /** The server carried it out. */
    DONE,
    /** On the server the life in which it was triggered had ended, or the game did not allow the action. */
    VOID,
    /** It came too early for a server with no leniency, or sooner after the last than its cooldown allows. */
    REFUSED,
    /** Its input never reached the server, or the connection ended before the answer came. */
    LOST
}
