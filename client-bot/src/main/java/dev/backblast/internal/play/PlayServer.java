package dev.backblast.internal.play;

import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Loopback;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.view.PageAssets;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Serves the page, and its WebSocket at {@code /socket}. A browser lets any site open a WebSocket to any other, so that
 * is given only to a page which came from here. One page plays at a time, and the newest wins.
 */
final class PlayServer implements HttpServer.Responder, AutoCloseable {
    private static final String SOCKET_PATH = "/socket";

    private final PageAssets assets = new PageAssets(PlayServer.class);
    private final Pilot pilot;
    private final HttpServer http;

    // The only two sockets that are ever open. The one that was replaced stays until its page has read why.
    private @Nullable PageSocket playing;
    private @Nullable PageSocket replaced;

    PlayServer(InetSocketAddress address, Pilot pilot) {
        this.pilot = pilot;
        http = HttpServer.forPage(address, this);
    }

    String url() {
        return http.url();
    }

    @Override
    public CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
        return CompletableFuture.completedFuture(respond(request));
    }

    @Override
    public List<ChannelHandler> upgrade(FullHttpRequest request) {
        if (!request.uri().equals(SOCKET_PATH) || !isFromOurPage(request)) {
            return List.of();
        }
        if (replaced != null) {
            replaced.close();
        }
        replaced = playing;
        if (replaced != null) {
            replaced.giveWay();
        }
        playing = new PageSocket(pilot);
        return playing.handlers(SOCKET_PATH);
    }

    @Override
    public void close() {
        http.close();
    }

    private FullHttpResponse respond(FullHttpRequest request) {
        String path = request.uri().replaceFirst("\\?.*", "");
        if (!Loopback.isHostOf(request) || path.equals(SOCKET_PATH)) {
            return Reply.text(HttpResponseStatus.FORBIDDEN, "only the page at the printed address may play");
        } else if (!request.method().equals(HttpMethod.GET)) {
            return Reply.onlyAllowed("GET");
        }
        return assets.serve(path.equals("/") ? "index.html" : path.replaceFirst("^/", ""))
                .orElseGet(() -> Reply.text(HttpResponseStatus.NOT_FOUND, "the game is at /"));
    }

    private static boolean isFromOurPage(HttpRequest request) {
        return Loopback.isHostOf(request)
                && Loopback.isOwnOriginOf(request)
                && request.headers().contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }
}
