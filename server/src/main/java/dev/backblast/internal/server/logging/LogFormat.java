package dev.backblast.internal.server.logging;

/** How log lines are written. */
public enum LogFormat {
    /** For people. */
    TEXT,
    /** One object a line, for collectors. */
    JSON
}
