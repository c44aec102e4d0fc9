package dev.backblast.internal.play;

import dev.backblast.internal.server.view.Json;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries one page's {@link PageDialogue}. It waits for the pilot's answer to each message before it reads the next, so
 * requests never queue. A page that leaves the answers unread is dropped.
 */
final class PageSocket extends SimpleChannelInboundHandler<WebSocketFrame> {
    static final int MAX_MESSAGE_BYTES = 4096;
    private static final int MAX_UNREAD_BYTES = 4 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(PageSocket.class);

    record Replaced() {}

    private final Pilot pilot;
    private final PageDialogue dialogue;
    private @Nullable Channel channel;
    private boolean inCharge = true;

    PageSocket(Pilot pilot) {
        this.pilot = pilot;
        this.dialogue = new PageDialogue(pilot);
    }

    List<ChannelHandler> handlers(String path) {
        return List.of(
                new WebSocketServerProtocolHandler(WebSocketServerProtocolConfig.newBuilder()
                        .websocketPath(path)
                        .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                        .build()),
                new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                this);
    }

    /** Another page has come. */
    void giveWay() {
        standDown();
        send(PageDialogue.typed(new Replaced()));
    }

    void close() {
        var unused = Objects.requireNonNull(channel).close();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        channel = context.channel();
        channel.config().setWriteBufferHighWaterMark(MAX_UNREAD_BYTES);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (inCharge && frame instanceof TextWebSocketFrame text) {
            String request = text.text();
            pilot.ask(() -> dialogue.answer(request)).forEach(this::send);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        standDown();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException || cause instanceof DecoderException) {
            LOG.debug("Closing a page's socket: {}", cause.toString());
        } else {
            LOG.error("A page's request failed", cause);
        }
        close();
    }

    private void standDown() {
        if (inCharge) {
            inCharge = false;
            pilot.letGo();
        }
    }

    private void send(Json message) {
        var unused = Objects.requireNonNull(channel)
                .writeAndFlush(new TextWebSocketFrame(message.object().toString()));
    }
}
