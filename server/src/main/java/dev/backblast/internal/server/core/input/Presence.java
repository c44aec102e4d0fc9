package dev.backblast.internal.server.core.input;

/** Who is behind a player just now. */
public enum Presence {
    CONNECTED,
    /** Its connection stands, but no packet of inputs has come lately. */
    SILENT,
    /** Its inputs arrive, but it has acknowledged no new snapshot lately. */
    NOT_RECEIVING,
    /** Its connection is gone, and its seat waits for it. */
    HELD,
    FILLER
}
