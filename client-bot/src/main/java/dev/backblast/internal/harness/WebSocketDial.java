package dev.backblast.internal.harness;

import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.web.WebRoutes;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Opens a WebSocket, under TLS if it is given any. */
record WebSocketDial(
        EventLoop loop,
        SocketDriver driver,
        WebAddress web,
        InetSocketAddress server,
        @Nullable SslContext tls) implements WebPort.Dial {
    private static final int MAX_REFUSAL_BYTES = 8192;

    @Override
    public Channel start(WebPort.Call call) {
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri((tls == null ? "ws://" : "wss://") + web.authority() + WebRoutes.CONNECT_PATH)
                .generateOriginHeader(false)
                .forceCloseTimeoutMillis(1000)
                .build();
        ChannelFuture connected = new Bootstrap()
                .group(loop)
                .channelFactory(driver::newStream)
                .option(ChannelOption.ALLOCATOR, Sockets.ALLOCATOR)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        if (tls != null) {
                            socket.pipeline().addLast(tls.newHandler(socket.alloc(), web.host(), web.port()));
                        }
                        socket.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_REFUSAL_BYTES),
                                        new WebSocketClientProtocolHandler(config),
                                        new Messages(call),
                                        call);
                    }
                })
                .connect(server);
        if (!connected.channel().isRegistered()) {
            IOException failure =
                    Sockets.failure("TCP", Addresses.format(Addresses.localFor(server)), connected.cause());
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
        call.watch(connected);
        return connected.channel();
    }

    private static final class Messages extends SimpleChannelInboundHandler<BinaryWebSocketFrame> {
        private final WebPort.Call call;

        Messages(WebPort.Call call) {
            this.call = call;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                call.answered((packet, length) -> send(context.channel(), packet, length), () -> {});
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, BinaryWebSocketFrame message) {
            call.received(message.content());
        }

        private static void send(Channel socket, byte[] packet, int length) {
            if (socket.isWritable()) {
                var unused = socket.writeAndFlush(new BinaryWebSocketFrame(
                        socket.alloc().directBuffer(length).writeBytes(packet, 0, length)));
            }
        }
    }
}
