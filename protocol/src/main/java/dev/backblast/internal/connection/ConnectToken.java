package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.ConnectionRequest.EXPIRY_AT;

import dev.backblast.internal.text.UsageException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/**
 * What a matchmaker gives a client: a ticket for one connection, and the keys for it. Keep it as secret as a password.
 *
 * <pre>
 * version | protocol id u64 | created u64 | expiry u64 | nonce | {@link PrivateToken}, sealed | {@link ConnectionTerms}
 * </pre>
 *
 * Without the creation time and the terms, that is a {@link ConnectionRequest}. Zeros pad it to 2,048 bytes.
 */
public final class ConnectToken {
    public static final int BYTES = 2048;

    private final ConnectionRequest request;
    private final long createdUnixSeconds;
    private final ConnectionTerms terms;

    private ConnectToken(ConnectionRequest request, long createdUnixSeconds, ConnectionTerms terms) {
        this.request = request;
        this.createdUnixSeconds = createdUnixSeconds;
        this.terms = terms;
    }

    /**
     * Makes a token. Both durations are rounded up to whole seconds.
     *
     * @param servers the addresses to try, in order
     * @param expires how long the token can be used to connect
     * @param timeout how long a silence ends the connection
     * @throws UsageException for an impossible duration or list of servers
     */
    public static ConnectToken mint(
            Key key,
            long protocolId,
            long clientId,
            List<InetSocketAddress> servers,
            UserData userData,
            long nowUnixSeconds,
            Duration expires,
            Duration timeout,
            RandomGenerator entropy) {
        if (servers.isEmpty() || servers.size() > ConnectionTerms.MAX_SERVERS) {
            throw new UsageException("a token names 1 to 32 servers, not " + servers.size());
        }
        if (servers.stream().anyMatch(InetSocketAddress::isUnresolved)) {
            throw new UsageException("a token names servers by IP address, so their host names must resolve");
        }
        ConnectionTerms terms = new ConnectionTerms(
                wholeSeconds("timeout", timeout), List.copyOf(servers), Key.generate(entropy), Key.generate(entropy));
        long expiry = nowUnixSeconds + wholeSeconds("lifetime", expires);
        PrivateToken secret = new PrivateToken(clientId, terms, userData);
        return new ConnectToken(
                ConnectionRequest.seal(key, protocolId, expiry, secret, entropy), nowUnixSeconds, terms);
    }

    /** The addresses of several hosts, in order. If a token cannot hold them all, each host keeps at least its first. */
    public static List<InetSocketAddress> addressesThatFit(List<List<InetSocketAddress>> hosts) {
        List<InetSocketAddress> servers = new ArrayList<>();
        int spare = Math.max(0, ConnectionTerms.MAX_SERVERS - hosts.size());
        for (List<InetSocketAddress> host : hosts) {
            int further = Math.min(spare, host.size() - 1);
            servers.addAll(host.subList(0, 1 + further));
            spare -= further;
        }
        return servers;
    }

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

    public List<InetSocketAddress> servers() {
        return terms.servers();
    }

    public long protocolId() {
        return request.protocolId();
    }

    ConnectionRequest request() {
        return request;
    }

    ConnectionTerms terms() {
        return terms;
    }

    long lifetimeNanos() {
        return TimeUnit.SECONDS.toNanos(request.expiresUnixSeconds() - createdUnixSeconds);
    }

    private static int wholeSeconds(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero() || duration.toSeconds() >= Integer.MAX_VALUE) {
            throw new UsageException("a token's " + what + " must be above zero and under 68 years");
        }
        return (int) duration.minusNanos(1).toSeconds() + 1;
    }
}
