package dev.backblast.internal.connection;

import org.jspecify.annotations.Nullable;

/** The low four bits of a packet's first byte, with the size of the body that each type carries. */
enum PacketType {
    REQUEST(0, 0),
    DENIED(1, 0),
    CHALLENGE(2, 308),
    RESPONSE(3, 308),
    KEEP_ALIVE(4, 8),
    PAYLOAD(5, 1),
    DISCONNECT(6, 0),

    // The address-change extension. Standard peers ignore types from 7 up.
    PATH_CHALLENGE(7, 8),
    PATH_CLAIM(8, 8);

    private static final PacketType[] BY_CODE = values();

    final int code;

    /** Exact, except that a payload may be longer. */
    final int bodyBytes;

    PacketType(int code, int bodyBytes) {
        this.code = code;
        this.bodyBytes = bodyBytes;
    }

    static @Nullable PacketType of(int code) {
        return code < BY_CODE.length ? BY_CODE[code] : null;
    }

    /** The bytes in the clear after the tag: a claim names its slot there, since its address may mean nothing. */
    int trailerBytes() {
        return this == PATH_CLAIM ? Integer.BYTES : 0;
    }
}
