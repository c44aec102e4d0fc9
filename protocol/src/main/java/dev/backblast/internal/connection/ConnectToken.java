package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.ConnectionRequest.EXPIRY_AT;

import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.text.UsageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What a matchmaker gives a client: a ticket for one connection, and the keys for it. Keep it as secret as a password.
 *
 * <pre>
 * version | protocol id u64 | created u64 | expiry u64 | nonce | {@link PrivateToken}, sealed | {@link ConnectionTerms}
 * </pre>
 *
 * Without the creation time and the terms, that is a {@link ConnectionRequest}. Zeros pad it to 2,048 bytes.
 */
public record ConnectToken(ConnectionRequest request, long createdUnixSeconds, ConnectionTerms terms) {
    public static final int BYTES = 2048;

    /** Reads a token from any netcode 1.02 matchmaker, or throws {@link UsageException}. */
    public static ConnectToken parse(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new UsageException("a connect token has " + BYTES + " bytes, but this one has " + bytes.length);
        }
        ByteBuffer in = Netcode.littleEndian(bytes);
        ConnectionRequest request = new ConnectionRequest(new byte[ConnectionRequest.BYTES]);
        long created = in.get(request.bytes(), 1, EXPIRY_AT - 1).getLong();
        in.get(request.bytes(), EXPIRY_AT, ConnectionRequest.BYTES - EXPIRY_AT);
        if (!request.hasOurVersion()) {
            throw new UsageException("this is not a netcode 1.02 connect token");
        }
        if (Long.compareUnsigned(created, request.expiresUnixSeconds()) > 0) {
            throw new UsageException("the connect token expires before it was created");
        }
        ConnectionTerms terms = ConnectionTerms.read(in);
        if (terms == null) {
            throw new UsageException("the connect token has an invalid list of servers");
        }
        return new ConnectToken(request, created, terms);
    }

    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(request.bytes(), 1, EXPIRY_AT - 1)
                .putLong(createdUnixSeconds)
                .put(request.bytes(), EXPIRY_AT, ConnectionRequest.BYTES - EXPIRY_AT);
        terms.write(out);
        return out.array();
    }

    public List<ServerAddress> servers() {
        return terms.servers();
    }

    public long protocolId() {
        return request.protocolId();
    }

    long lifetimeNanos() {
        return TimeUnit.SECONDS.toNanos(request.expiresUnixSeconds() - createdUnixSeconds);
    }
}
