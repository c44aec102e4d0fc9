package dev.backblast.internal.harness;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Makes tokens as a matchmaker would, with the server's key. Each lists the addresses of one of the servers.
 *
 * @param webs the web endpoint of each server, or none at all
 */
public record TokenMinter(TokenIssuer issuer, List<List<InetSocketAddress>> servers, List<WebAddress> webs)
        implements TokenSource {
    public TokenMinter(TokenIssuer issuer, List<List<InetSocketAddress>> servers) {
        this(issuer, servers, List.of());
    }

    /** For servers that run in real time. */
    public TokenMinter(Key key, long protocolId, List<List<InetSocketAddress>> servers) {
        this(TokenIssuer.withKey(key.toHex()).withProtocolId(protocolId), servers);
    }

    public TokenMinter withWebs(List<WebAddress> endpoints) {
        return new TokenMinter(issuer, servers, endpoints);
    }

    @Override
    public CompletableFuture<Ticket> issue(Request request) {
        UserData wish = request.userData();
        TokenBuilder token = issuer.token()
                .clientId(request.clientId())
                .room(wish.room())
                .name(wish.name())
                .mode(wish.mode())
                .data(wish.dataBytes());
        TokenMint.addressesThatFit(List.of(servers.get(request.turn() % servers.size())))
                .forEach(address -> token.server(Addresses.format(address)));
        return CompletableFuture.completedFuture(new Ticket(
                ConnectToken.parse((wish.spectator() ? token.spectator() : token).issue()),
                webs.isEmpty() ? null : webs.get(request.turn() % webs.size())));
    }
}
