package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.server.web.WebCounters.Drop;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.util.List;

/**
 * One WebSocket, on which each binary message is one packet. TCP queues where UDP drops, and hides its queue in the
 * buffers of two kernels and any proxy. A ping waits in them all, so while one is overdue, no snapshot is added behind it.
 */
final class WebSocketSession extends SimpleChannelInboundHandler<WebSocketFrame> {
    static final long PING_NANOS = 200_000_000;

    /** Beyond two round trips, which is what TCP takes to mend a single loss. */
    static final long OVERDUE_NANOS = 200_000_000;

    /** An unwritable connection is closed, and a loading client may ask for far more than that takes. */
    private static final int SPARE_BYTES = 16 << 10;

    private static final long UNKNOWN = Long.MAX_VALUE / 4;

    private static final WebSocketServerProtocolConfig CONFIG = WebSocketServerProtocolConfig.newBuilder()
            .checkStartsWith(true)
            .maxFramePayloadLength(Netcode.MAX_DATAGRAM_BYTES)
            .closeOnProtocolViolation(false) // It is counted first.
            .sendCloseFrame(null)
            .dropPongFrames(false)
            .build();

    private final WebPeer peer;
    private long pingedNanos;
    private boolean pongAwaited;
    private long shortestTripNanos = UNKNOWN;

    private WebSocketSession(WebPeer peer) {
        this.peer = peer;
        pingedNanos = nowNanos() - PING_NANOS;
    }

    /** The handlers that take over a request to upgrade. */
    static List<ChannelHandler> handlers(WebPeer peer) {
        WebSocketSession session = new WebSocketSession(peer);
        peer.writeWith(session::send);
        return List.of(
                new WebSocketServerProtocolHandler(CONFIG),
                new WebSocketFrameAggregator(Netcode.MAX_DATAGRAM_BYTES),
                session,
                new Failures(peer));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof BinaryWebSocketFrame) {
            peer.receive(frame.content());
        } else if (!(frame instanceof PongWebSocketFrame)) {
            peer.refuse(Refusal.MALFORMED);
        } else if (pongAwaited && frame.content().isReadable()) { // Some browsers send empty pongs unasked.
            pongAwaited = false;
            shortestTripNanos = Math.min(shortestTripNanos, nowNanos() - pingedNanos);
        }
    }

    private void send(byte[] packet) {
        long sincePingNanos = nowNanos() - pingedNanos;
        boolean overdue = pongAwaited && sincePingNanos > 2 * shortestTripNanos + OVERDUE_NANOS;
        if ((overdue || peer.channel.bytesBeforeUnwritable() < SPARE_BYTES) && Netcode.isPayload(packet[0])) {
            peer.lane.counters.drop(Drop.BACKED_UP);
            return;
        }
        if (!pongAwaited && sincePingNanos >= PING_NANOS) {
            pongAwaited = true;
            pingedNanos += sincePingNanos;
            var unused = peer.channel.write(new PingWebSocketFrame(Unpooled.wrappedBuffer(new byte[1])));
        }
        var unused = peer.channel.writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(packet)));
    }

    private long nowNanos() {
        return peer.lane.loop.ticker().nanoTime();
    }
}
