package dev.backblast.internal.swarm.token;

import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.Key;
import dev.backblast.internal.netcode.UserData;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes tokens as a matchmaker would, with the server's key. Each names one of the servers, as it was given. */
public record Mint(Key key, long protocolId, List<InetSocketAddress> servers) implements TokenSource {

    private static final Duration EXPIRES = Duration.ofMinutes(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final SecureRandom ENTROPY = new SecureRandom();

    @Override
    public CompletableFuture<ConnectToken> issue(Request request) {
        return CompletableFuture.completedFuture(ConnectToken.mint(
                key,
                protocolId,
                request.clientId(),
                List.of(servers.get(request.turn() % servers.size())),
                new UserData(request.room(), request.name()),
                System.currentTimeMillis() / 1000,
                EXPIRES,
                TIMEOUT,
                ENTROPY));
    }
}
