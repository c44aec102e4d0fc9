package dev.backblast.internal.harness;

import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.Visitors;
import dev.backblast.internal.server.web.WebRoutes;
import dev.backblast.internal.server.web.WebTransportWire;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;

/** Opens a WebTransport session on a QUIC connection and a socket of its own. */
record WebTransportDial(
        EventLoop loop, SocketDriver driver, WebAddress web, InetSocketAddress server, QuicSslContext tls)
        implements WebPort.Dial {
    /** The session is the connection's first stream. */
    private static final int QUARTER = 0;

    @Override
    public Channel start(WebPort.Call call) {
        Channel socket = openSocket();
        Future<QuicChannel> connected = QuicChannel.newBootstrap(socket)
                .option(ChannelOption.ALLOCATOR, Sockets.ALLOCATOR)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel quic) {
                        quic.pipeline().addLast(datagramsTo(call), http3(), call);
                        var unused = quic.closeFuture().addListener(closed -> loop.execute(call::hangUp));
                    }
                })
                .remoteAddress(server)
                .connect();
        call.watch(connected.addListener(done -> {
            if (done.isSuccess()) {
                call.watch(Http3.newRequestStream(connected.getNow(), new Request(connected.getNow(), call)));
            }
        }));
        return socket;
    }

    private Channel openSocket() {
        ChannelHandler codec = WebTransportWire.tuned(Http3.newQuicClientCodecBuilder())
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), web.host(), web.port()))
                .build();
        try {
            return Sockets.open(
                    driver,
                    loop,
                    Addresses.localFor(server),
                    socket -> socket.config()
                            .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(WebTransportWire.RECEIVE_BYTES)
                                    .maxMessagesPerRead(1)),
                    codec);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static ChannelHandler http3() {
        return new Http3ClientConnectionHandler(
                null, null, null, WebTransportWire.settings(), true, WebTransportWire.ANY_SETTING);
    }

    private static ChannelHandler datagramsTo(WebPort.Call call) {
        return new SimpleChannelInboundHandler<ByteBuf>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
                if (WebTransportWire.skipQuarter(datagram, QUARTER)) {
                    call.received(datagram);
                }
            }
        };
    }

    private final class Request extends Http3RequestStreamInboundHandler {
        private final QuicChannel quic;
        private final WebPort.Call call;

        Request(QuicChannel quic, WebPort.Call call) {
            this.quic = quic;
            this.call = call;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
            request.headers()
                    .method("CONNECT")
                    .protocol(WebTransportWire.PROTOCOL)
                    .scheme("https")
                    .authority(web.authority())
                    .path(WebRoutes.CONNECT_PATH);
            call.watch(context.writeAndFlush(request));
        }

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame reply) {
            if (reply.headers().contains(":status", "200")) {
                call.answered(
                        (packet, length) -> WebTransportWire.send(quic, QUARTER, packet, length),
                        () -> Visitors.closeAtOnce(quic));
            } else {
                call.fail(new IOException("it answered HTTP " + reply.headers().status()));
            }
        }

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3DataFrame capsules) {
            capsules.release();
        }

        @Override
        protected void channelInputClosed(ChannelHandlerContext context) {
            call.hangUp();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            call.fail(cause);
        }
    }
}
