package dev.backblast.client;

/** What became of an action that the player triggered. */
public enum Outcome {
    /** The server carried it out. */
    DONE,
    /** The player was already dead on the server. */
    VOID,
    /** It reached the server earlier than the leniency forgives. */
    REFUSED,
    /** Its input never reached the server, or the connection ended before the answer came. */
    LOST
}
