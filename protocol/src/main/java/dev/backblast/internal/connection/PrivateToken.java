package dev.backblast.internal.connection;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The part of a token that only servers and the matchmaker can read.
 *
 * <pre>
 * client id u64 | {@link ConnectionTerms} | user data, 256 bytes | zeros up to 1,008 bytes | tag
 * </pre>
 */
record PrivateToken(long clientId, ConnectionTerms terms, UserData userData) {
    static final int SEALED_BYTES = 1024;
    static final int PLAIN_BYTES = SEALED_BYTES - PacketCipher.TAG_BYTES;

    /** Returns null when the address list is invalid. */
    static @Nullable PrivateToken read(ByteBuffer in) {
        long clientId = in.getLong();
        ConnectionTerms terms = ConnectionTerms.read(in);
        return terms == null ? null : new PrivateToken(clientId, terms, UserData.read(in));
    }

    void write(ByteBuffer out) {
        terms.write(out.putLong(clientId));
        out.put(userData.toBytes());
    }
}
