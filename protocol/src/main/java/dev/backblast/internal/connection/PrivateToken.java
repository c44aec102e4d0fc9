package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.ConnectionRequest.NONCE_AT;
import static dev.backblast.internal.connection.ConnectionRequest.TOKEN_AT;

import dev.backblast.internal.sim.NotOnClients;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The part of a token that only servers and the matchmaker can read.
 *
 * <pre>
 * client id u64 | {@link ConnectionTerms} | user data, 256 bytes | zeros up to 1,008 bytes | tag
 * </pre>
 */
@NotOnClients
record PrivateToken(long clientId, ConnectionTerms terms, UserData userData) {
    static final int SEALED_BYTES = 1024;
    static final int PLAIN_BYTES = SEALED_BYTES - PacketCipher.TAG_BYTES;

    /** Decrypts a request's token in place with the first key that fits. Returns null if none does, or it is invalid. */
    static @Nullable PrivateToken open(ConnectionRequest request, List<Key> keys) {
        byte[] associated = request.associatedData();
        byte[] nonce = Arrays.copyOfRange(request.bytes(), NONCE_AT, TOKEN_AT);
        for (Key key : keys) {
            if (new TokenCipher(key, nonce, associated).open(request.bytes(), TOKEN_AT, PLAIN_BYTES)) {
                ByteBuffer in = Netcode.littleEndian(request.bytes()).position(TOKEN_AT);
                long clientId = in.getLong();
                ConnectionTerms terms = ConnectionTerms.read(in);
                return terms == null ? null : new PrivateToken(clientId, terms, UserData.read(in));
            }
        }
        return null;
    }

    ConnectionRequest seal(Key key, long protocolId, long expiresUnixSeconds, RandomGenerator entropy) {
        byte[] nonce = new byte[ConnectionRequest.NONCE_BYTES];
        entropy.nextBytes(nonce);
        ConnectionRequest request = new ConnectionRequest(new byte[ConnectionRequest.BYTES]);
        ByteBuffer out = Netcode.littleEndian(request.bytes()).position(1);
        out.put(Netcode.VERSION).putLong(protocolId).putLong(expiresUnixSeconds).put(nonce);
        terms.write(out.putLong(clientId));
        out.put(userData.toBytes());
        new TokenCipher(key, nonce, request.associatedData()).seal(request.bytes(), TOKEN_AT, PLAIN_BYTES);
        return request;
    }
}
