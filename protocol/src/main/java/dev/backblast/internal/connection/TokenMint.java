package dev.backblast.internal.connection;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.sim.NotOnClients;
import dev.backblast.internal.text.UsageException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Makes tokens. It stands apart from {@link ConnectToken}, since a client ships without the cipher that seals them. */
@NotOnClients
public final class TokenMint {
    private TokenMint() {}

    /**
     * Makes a token. Both durations are rounded up to whole seconds.
     *
     * @param servers the addresses to try, in order, all of them resolved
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
        ConnectionTerms terms = new ConnectionTerms(
                wholeSeconds("timeout", timeout),
                servers.stream().map(Addresses::inToken).toList(),
                Key.generate(entropy).bytes(),
                Key.generate(entropy).bytes());
        long expiry = nowUnixSeconds + wholeSeconds("lifetime", expires);
        PrivateToken secret = new PrivateToken(clientId, terms, userData);
        return new ConnectToken(secret.seal(key, protocolId, expiry, entropy), nowUnixSeconds, terms);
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

    private static int wholeSeconds(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero() || duration.toSeconds() >= Integer.MAX_VALUE) {
            throw new UsageException("a token's " + what + " must be above zero and under 68 years");
        }
        return (int) duration.minusNanos(1).toSeconds() + 1;
    }
}
