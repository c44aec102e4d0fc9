package dev.backblast.internal.server.web;

import dev.backblast.internal.server.web.WebCounters.Drop;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetSocketAddress;
import java.util.Objects;

/** One QUIC connection, which may carry one session. Only its datagrams are used. */
final class WebTransportSession extends ChannelInboundHandlerAdapter {
    private static final int NO_SESSION = -1;

    /** A session on a later stream would need a longer prefix, and no browser has had so many refused. */
    private static final int MAX_QUARTER = 63;

    private final WebPeer peer;
    private final Origins origins;
    private int quarter = NO_SESSION;

    private WebTransportSession(WebPeer peer, Origins origins) {
        this.peer = peer;
        this.origins = origins;
    }

    /** Takes on a connection whose handshake is about to start. */
    static void serve(QuicChannel quic, Lane lane, Origins origins) {
        WebPeer peer = new WebPeer(lane, quic);
        WebTransportSession session = new WebTransportSession(peer, origins);
        lane.open(peer, (InetSocketAddress) Objects.requireNonNull(quic.remoteSocketAddress()));
        ChannelInitializer<QuicStreamChannel> requests = new ChannelInitializer<>() {
            @Override
            protected void initChannel(QuicStreamChannel stream) {
                stream.pipeline().addLast(session.new Request());
            }
        };
        quic.pipeline()
                .addLast(
                        peer.meter(),
                        session,
                        new Http3ServerConnectionHandler(
                                requests, null, null, WebTransportWire.settings(), true, WebTransportWire.ANY_SETTING),
                        new Failures(peer));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf datagram) {
            if (WebTransportWire.skipQuarter(datagram, quarter)) {
                peer.receive(datagram);
            } else {
                peer.lane.counters.drop(Drop.MALFORMED);
            }
            datagram.release();
        } else if (message instanceof QuicStreamChannel stream) {
            stream.pipeline().addFirst(peer.meter());
            context.fireChannelRead(stream);
            stream.pipeline().addLast(new Failures(peer));
        }
    }

    private final class Request extends Http3RequestStreamInboundHandler {
        private boolean isSession;

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
            long streamQuarter = ((QuicStreamChannel) context.channel()).streamId() / 4;
            HttpResponseStatus status = judge(frame.headers(), streamQuarter);
            Http3HeadersFrame reply = new DefaultHttp3HeadersFrame();
            reply.headers().status(status.codeAsText());
            var sent = context.writeAndFlush(reply);
            if (status.equals(HttpResponseStatus.OK)) {
                isSession = true;
                quarter = (int) streamQuarter;
                peer.writeWith(packet -> WebTransportWire.send(peer.channel, quarter, packet, packet.length));
            } else {
                var unused = sent.addListener(QuicStreamChannel.SHUTDOWN_OUTPUT);
            }
        }

        /** Capsules, of which only the one that closes matters, and the stream ends after that. */
        @Override
        protected void channelRead(ChannelHandlerContext context, Http3DataFrame capsules) {
            capsules.release();
        }

        @Override
        protected void channelInputClosed(ChannelHandlerContext context) {
            if (isSession) {
                var unused = peer.channel.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.fireExceptionCaught(cause);
        }

        private HttpResponseStatus judge(Http3Headers headers, long streamQuarter) {
            if (quarter != NO_SESSION
                    || streamQuarter > MAX_QUARTER
                    || !headers.contains(":method", HttpMethod.CONNECT.asciiName())
                    || !headers.contains(":protocol", WebTransportWire.PROTOCOL)) {
                peer.lane.counters.refuse(Refusal.MALFORMED);
                return HttpResponseStatus.BAD_REQUEST;
            } else if (!origins.allow(headers.get(HttpHeaderNames.ORIGIN), headers.authority())) {
                peer.lane.counters.refuse(Refusal.ORIGIN);
                return HttpResponseStatus.FORBIDDEN;
            }
            return HttpResponseStatus.OK;
        }
    }
}
