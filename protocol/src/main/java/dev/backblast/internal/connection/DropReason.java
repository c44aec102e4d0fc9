package dev.backblast.internal.connection;

import java.util.Locale;

/** Why a datagram was dropped. */
public enum DropReason {
    /** The wrong size or type for any packet that this side takes. */
    MALFORMED,
    /** Over the standard's 1,225 bytes. */
    OVERSIZED,
    /** A request for another netcode version or protocol id. */
    WRONG_PROTOCOL,
    TOKEN_EXPIRED,
    /** A token that no key of ours opens: the wrong key, or a forgery. */
    TOKEN_INVALID,
    /** A token that does not name this server's public address. */
    TOKEN_WRONG_SERVER,
    /** A token that has opened a connection, or has just been shown from another address. */
    TOKEN_REUSED,
    /** A handshake for an address or client id that is connected. */
    ALREADY_CONNECTED,
    /** No room is left to remember another token or handshake. */
    TABLE_FULL,
    /** A packet from an address with no connection. */
    UNKNOWN_SENDER,
    /** Well formed but with nothing left to do, like the spare copies of a disconnect. */
    STALE,
    /** The tag did not match. */
    FORGED,
    /** A duplicate, or too old to tell. */
    REPLAYED,
    RATE_LIMITED,
    /** An authentic payload that the game could not read. */
    BAD_MESSAGE;

    /** The name for metrics and logs. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
