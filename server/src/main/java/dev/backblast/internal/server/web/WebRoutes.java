package dev.backblast.internal.server.web;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.HttpExchange;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.http.Visitors;
import dev.backblast.internal.server.view.Json;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the web endpoint's TCP port answers: a WebSocket at {@code /connect}, a ticket at {@code /ticket}, and else a file. */
public final class WebRoutes {
    public static final String CONNECT_PATH = "/connect";

    /** Bounds what the kernel keeps for a WebSocket that is not read. */
    private static final int SOCKET_BUFFER_BYTES = 64 << 10;

    private final Lane lane;
    private final Origins origins;
    private final Supplier<Credentials> credentials;
    private final Executor handshakes;
    private final @Nullable Guests guests;
    private final @Nullable SiteFiles site;
    private final Visitors visitors;
    private final AddressRates handshakeRates = AddressRates.ofHandshakes();

    /** TLS does its sums on {@code handshakes}, so that they delay no player. */
    WebRoutes(
            Lane lane,
            Origins origins,
            Supplier<Credentials> credentials,
            Executor handshakes,
            @Nullable Guests guests,
            @Nullable SiteFiles site) {
        this.lane = lane;
        this.origins = origins;
        this.credentials = credentials;
        this.handshakes = handshakes;
        this.guests = guests;
        this.site = site;
        visitors = new Visitors(Lane.STRANGERS, lane.counters::showOut);
    }

    /** Takes on a new connection, on the lane's thread. */
    void serve(Channel channel, InetSocketAddress from, InetSocketAddress to) {
        WebPeer peer = new WebPeer(lane, channel);
        channel.pipeline().addLast(peer.meter());
        SslContext tls = credentials.get().tls();
        if (tls != null) {
            if (!handshakeRates.tryTake(from, lane.loop.ticker().nanoTime())) {
                peer.refuse(WebCounters.Refusal.CROWDED);
                return;
            }
            channel.pipeline().addLast(tls.newHandler(channel.alloc(), sums -> doWhileOpen(channel, sums)));
        }
        HttpExchange.serve(channel, from, visitors, new Caller(peer, from, to));
    }

    /** So the queue of sums is bounded by the connections. */
    private void doWhileOpen(Channel channel, Runnable sums) {
        handshakes.execute(() -> {
            if (channel.isOpen()) {
                sums.run();
            }
        });
    }

    private final class Caller implements HttpServer.Responder {
        private final WebPeer peer;
        private final InetSocketAddress from;
        private final InetSocketAddress to;

        Caller(WebPeer peer, InetSocketAddress from, InetSocketAddress to) {
            this.peer = peer;
            this.from = from;
            this.to = to;
        }

        @Override
        public List<ChannelHandler> upgrade(FullHttpRequest request) {
            peer.refill();
            if (!request.uri().startsWith("/") || !wantsSocket(request) || !isWelcome(request)) {
                return List.of();
            }
            peer.channel.config().setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
            lane.open(peer, from);
            return WebSocketSession.handlers(peer);
        }

        @Override
        public CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
            QueryStringDecoder uri = new QueryStringDecoder(request.uri());
            FullHttpResponse response = route(request, uri);
            String origin = request.headers().get(HttpHeaderNames.ORIGIN);
            // A browser hides why a socket was refused, so any page may read that at the socket's address.
            if (origin != null && (isWelcome(request) || uri.rawPath().equals(CONNECT_PATH))) {
                response.headers().set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
            }
            response.headers().add(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
            return CompletableFuture.completedFuture(response);
        }

        private FullHttpResponse route(FullHttpRequest request, QueryStringDecoder uri) {
            String path = uri.rawPath();
            if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
                return Reply.onlyAllowed("GET", "HEAD");
            } else if (!wantsSocket(request) && !path.equals(CONNECT_PATH) && !path.equals("/ticket")) {
                return site != null
                        ? site.serve(request, path)
                        : Reply.text(
                                HttpResponseStatus.NOT_FOUND, "this server serves no page, as it has no --web-root");
            } else if (!isWelcome(request)) {
                lane.counters.refuse(WebCounters.Refusal.ORIGIN);
                return Reply.text(
                        HttpResponseStatus.FORBIDDEN,
                        "the server takes no players from this page's origin; --web-origin would let them in");
            }
            return path.equals("/ticket")
                    ? ticket(request, uri)
                    : Reply.json(
                            new Json().put("hashes", credentials.get().hashes()).object());
        }

        private FullHttpResponse ticket(FullHttpRequest request, QueryStringDecoder uri) {
            if (guests == null) {
                return Reply.text(
                        HttpResponseStatus.NOT_FOUND, "this server gives out no tickets, as it has no --guests");
            }
            try {
                return guests.ticket(
                        uri.parameters(),
                        from,
                        dialled(request),
                        credentials.get().hashes(),
                        lane.loop.ticker().nanoTime());
            } catch (IllegalArgumentException e) {
                return Reply.text(HttpResponseStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
            }
        }

        /**
         * The address by which the browser came, which is right behind any NAT. For WebTransport a browser tries only one
         * address of localhost, so that name is replaced.
         */
        private String dialled(HttpRequest request) {
            String host = request.headers().get(HttpHeaderNames.HOST, Addresses.format(to));
            boolean secure = origins.secure() || request.headers().contains("x-forwarded-proto", "https", true);
            String authority = host.matches(".*:\\d+") ? host : host + (secure ? ":443" : ":80");
            String own = Addresses.format(to).replaceFirst("\\d+$", "");
            return secure
                    ? authority
                    : authority.replaceFirst(
                            "(?i)^localhost:", to.getAddress().isLoopbackAddress() ? own : "127.0.0.1:");
        }

        private boolean isWelcome(HttpRequest request) {
            return origins.allow(
                    request.headers().get(HttpHeaderNames.ORIGIN),
                    request.headers().get(HttpHeaderNames.HOST));
        }

        private static boolean wantsSocket(HttpRequest request) {
            return request.headers().contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
        }
    }
}
