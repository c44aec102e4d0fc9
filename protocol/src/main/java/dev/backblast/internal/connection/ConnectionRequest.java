package dev.backblast.internal.connection;

import java.util.Arrays;

/**
 * A view of a connection request, the only packet that travels in the clear.
 *
 * <pre>
 * 0 | version, 13 bytes | protocol id u64 | expiry u64 | nonce, 24 bytes | {@link PrivateToken}, sealed
 *     '----- authenticated with the private token -----'
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
record ConnectionRequest(byte[] bytes) {
    static final int NONCE_BYTES = 24;
    static final int PROTOCOL_ID_AT = 14;
    static final int EXPIRY_AT = 22;
    static final int NONCE_AT = 30;
    static final int TOKEN_AT = NONCE_AT + NONCE_BYTES;
    static final int BYTES = TOKEN_AT + PrivateToken.SEALED_BYTES;

    boolean hasOurVersion() {
        return Arrays.equals(Arrays.copyOfRange(bytes, 1, PROTOCOL_ID_AT), Netcode.VERSION);
    }

    long protocolId() {
        return Netcode.littleEndian(bytes).getLong(PROTOCOL_ID_AT);
    }

    /** The unsigned expiry, held to what a long can say. */
    long expiresUnixSeconds() {
        long expiry = Netcode.littleEndian(bytes).getLong(EXPIRY_AT);
        return expiry < 0 ? Long.MAX_VALUE : expiry;
    }

    byte[] associatedData() {
        return Arrays.copyOfRange(bytes, 1, NONCE_AT);
    }
}
