package dev.backblast.client;

/** What became of an action that the player triggered. */
public enum Outcome {
    /** The server carried it out. */
    DONE,
    /** On the server the player was already dead, or the game did not allow the action. */
    VOID,
    /** It reached the server earlier than the leniency forgives. */
    REFUSED,
    /** Its input never reached the server, or the connection ended before the answer came. */
    LOST
}
