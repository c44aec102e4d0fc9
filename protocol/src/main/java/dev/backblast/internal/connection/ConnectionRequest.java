package dev.backblast.internal.connection;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A view of a connection request, the only packet that travels in the clear.
 *
 * <pre>
 * 0 | version, 13 bytes | protocol id u64 | expiry u64 | nonce, 24 bytes | {@link PrivateToken}, sealed
 *     '----- authenticated with the private token -----'
 * </pre>
 */
final class ConnectionRequest {
    static final int NONCE_BYTES = 24;
    static final int PROTOCOL_ID_AT = 14;
    static final int EXPIRY_AT = 22;
    static final int NONCE_AT = 30;
    static final int TOKEN_AT = NONCE_AT + NONCE_BYTES;
    static final int BYTES = TOKEN_AT + PrivateToken.SEALED_BYTES;

    private final byte[] bytes;
    private final ByteBuffer packet;

    ConnectionRequest(byte[] bytes) {
        this.bytes = bytes;
        this.packet = Netcode.littleEndian(bytes);
    }

    static ConnectionRequest seal(
            Key key, long protocolId, long expiresUnixSeconds, PrivateToken token, RandomGenerator entropy) {
        byte[] nonce = new byte[NONCE_BYTES];
        entropy.nextBytes(nonce);
        ConnectionRequest request = new ConnectionRequest(new byte[BYTES]);
        ByteBuffer out = request.packet.position(1);
        token.write(out.put(Netcode.VERSION)
                .putLong(protocolId)
                .putLong(expiresUnixSeconds)
                .put(nonce));
        new TokenCipher(key, nonce, request.associatedData()).seal(request.bytes(), TOKEN_AT, PrivateToken.PLAIN_BYTES);
        return request;
    }

    byte[] bytes() {
        return bytes;
    }

    boolean hasOurVersion() {
        return Arrays.equals(bytes(), 1, PROTOCOL_ID_AT, Netcode.VERSION, 0, Netcode.VERSION.length);
    }

    long protocolId() {
        return packet.getLong(PROTOCOL_ID_AT);
    }

    /** The unsigned expiry, held to what a long can say. */
    long expiresUnixSeconds() {
        long expiry = packet.getLong(EXPIRY_AT);
        return expiry < 0 ? Long.MAX_VALUE : expiry;
    }

    TokenHistory.Tag tag() {
        return new TokenHistory.Tag(packet.getLong(BYTES - 16), packet.getLong(BYTES - 8));
    }

    /** Decrypts the token in place with the first key that fits. Returns null if none does, or it is invalid. */
    @Nullable
    PrivateToken open(List<Key> keys) {
        byte[] associated = associatedData();
        byte[] nonce = Arrays.copyOfRange(bytes(), NONCE_AT, TOKEN_AT);
        for (Key key : keys) {
            if (new TokenCipher(key, nonce, associated).open(bytes(), TOKEN_AT, PrivateToken.PLAIN_BYTES)) {
                return PrivateToken.read(packet.position(TOKEN_AT));
            }
        }
        return null;
    }

    private byte[] associatedData() {
        return Arrays.copyOfRange(bytes(), 1, NONCE_AT);
    }
}
