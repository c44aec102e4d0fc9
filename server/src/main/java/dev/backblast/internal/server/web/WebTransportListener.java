package dev.backblast.internal.server.web;

import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.DatagramChannel;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The web endpoint's UDP socket, with QUIC behind it. */
final class WebTransportListener {
    private static final Logger LOG = LoggerFactory.getLogger(WebTransportListener.class);

    private WebTransportListener() {}

    /** Throws an {@link IOException} with one line that names the cause. */
    static void open(
            InetSocketAddress address,
            SocketDriver driver,
            int bufferBytes,
            Lane lane,
            Origins origins,
            Supplier<Credentials> credentials)
            throws IOException {
        CompletableFuture<Channel> opened = new CompletableFuture<>();
        lane.loop.execute(() -> {
            try {
                ChannelHandler pipeline = pipeline(lane, origins, credentials);
                opened.complete(Sockets.open(
                        driver,
                        lane.loop,
                        address,
                        socket -> Sockets.configureForCrowd(
                                socket.config(), driver, bufferBytes, WebTransportWire.RECEIVE_BYTES),
                        pipeline));
            } catch (Throwable e) {
                opened.completeExceptionally(e);
            }
        });
        Sockets.await(opened);
    }

    private static ChannelHandler pipeline(Lane lane, Origins origins, Supplier<Credentials> credentials) {
        QuicGate gate = new QuicGate(lane.counters, lane::hasRoomFor, System::nanoTime);
        ChannelHandler codec = WebTransportWire.tuned(Http3.newQuicServerCodecBuilder())
                .sslEngineProvider(
                        quic -> Objects.requireNonNull(credentials.get().quic()).newEngine(quic.alloc()))
                .tokenHandler(gate)
                .activeMigration(true)
                .option(ChannelOption.ALLOCATOR, Sockets.ALLOCATOR)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel quic) {
                        WebTransportSession.serve(quic, lane, origins);
                    }
                })
                .build();
        return new ChannelInitializer<DatagramChannel>() {
            @Override
            protected void initChannel(DatagramChannel socket) {
                socket.pipeline().addLast(gate, codec, new ChannelInboundHandlerAdapter() {
                    /** An ICMP error or a refused send concerns one datagram. */
                    @Override
                    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                        LOG.debug("a QUIC datagram failed: {}", cause.toString());
                    }
                });
            }
        };
    }
}
