package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.TokenBucket;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.token.TokenIssuer;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Gives anybody a ticket. A guest chooses a name and a room, and nothing else. For the WebSocket lane's thread. */
final class Guests {
    static final int PER_SECOND = 10;
    static final int BURST = 100;

    /** Short, since a server remembers each token until it expires. */
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    private final AddressRates rates = new AddressRates(PER_SECOND, BURST, new TokenBucket(200, 400));
    private final String server;
    private final long protocolId;
    private final WebCounters counters;
    private volatile TokenIssuer issuer;
    private volatile boolean closed;

    /** {@code server} is the address that tokens name. */
    Guests(Key key, long protocolId, InetSocketAddress server, WebCounters counters) {
        this.server = Addresses.format(server);
        this.protocolId = protocolId;
        this.counters = counters;
        issuer = TokenIssuer.withKey(key.toHex());
    }

    /** Any thread may call it. */
    void setKey(Key key) {
        issuer = TokenIssuer.withKey(key.toHex());
    }

    /** Any thread may call it. */
    void close() {
        closed = true;
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the name, the room or the address. */
    FullHttpResponse ticket(
            Map<String, List<String>> query, InetSocketAddress from, String web, List<String> hashes, long nowNanos) {
        if (closed) {
            return Reply.text(HttpResponseStatus.SERVICE_UNAVAILABLE, "the server is shutting down");
        } else if (!rates.tryTake(from, nowNanos)) {
            counters.refuse(WebCounters.Refusal.TICKET_RATE);
            FullHttpResponse refusal =
                    Reply.text(HttpResponseStatus.TOO_MANY_REQUESTS, "too many guests are joining; wait a moment");
            refusal.headers().set(HttpHeaderNames.RETRY_AFTER, 1);
            return refusal;
        }
        String ticket = issuer.withProtocolId(protocolId)
                .token()
                .server(server)
                .name(query.getOrDefault("name", List.of("")).get(0).strip())
                .room(query.getOrDefault("room", List.of("")).get(0).strip())
                .expires(LIFETIME)
                .ticket(web, hashes);
        counters.giveTicket();
        return Reply.ok("application/json", ticket.getBytes(StandardCharsets.UTF_8));
    }
}
