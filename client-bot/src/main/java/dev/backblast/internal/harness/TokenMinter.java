package dev.backblast.internal.harness;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.Key;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/** Makes tokens as a matchmaker would, with the server's key. Each names one of the servers, as it was given. */
public record TokenMinter(
        Key key, long protocolId, List<InetSocketAddress> servers, LongSupplier unixSeconds, RandomGenerator entropy)
        implements TokenSource {
    private static final Duration EXPIRES = Duration.ofMinutes(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** For servers that run in real time. */
    public TokenMinter(Key key, long protocolId, List<InetSocketAddress> servers) {
        this(key, protocolId, servers, () -> System.currentTimeMillis() / 1000, new SecureRandom());
    }

    @Override
    public CompletableFuture<ConnectToken> issue(Request request) {
        return CompletableFuture.completedFuture(ConnectToken.mint(
                key,
                protocolId,
                request.clientId(),
                List.of(servers.get(request.turn() % servers.size())),
                request.userData(),
                unixSeconds.getAsLong(),
                EXPIRES,
                TIMEOUT,
                entropy));
    }
}
