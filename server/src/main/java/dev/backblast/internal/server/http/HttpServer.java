package dev.backblast.internal.server.http;

import dev.backblast.internal.io.Addresses;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** HTTP on one thread that waits for no client. Its connections are bounded as {@link Visitors}. */
public final class HttpServer implements AutoCloseable {
    static final int MAX_CONNECTIONS = 128;
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

    /** Answers a request, on the server's thread. The request's body is released when this returns. */
    public interface Responder {
        CompletableFuture<FullHttpResponse> answer(FullHttpRequest request);

        /**
         * The handlers that take over the request and its connection, as for a WebSocket, or else none. The responder
         * must then bound such connections itself.
         */
        default List<ChannelHandler> upgrade(FullHttpRequest request) {
            return List.of();
        }
    }

    private final EventLoopGroup thread;
    private final String url;

    /**
     * Listens on a daemon thread of its own, until it is closed.
     *
     * @param responderOn makes the responder, given the thread that will call it
     * @throws IOException with the system's reason, if the address cannot be bound
     */
    public HttpServer(
            String threadName, InetSocketAddress address, Function<ScheduledExecutorService, Responder> responderOn)
            throws IOException {
        this(threadName, address, IDLE_LIMIT, responderOn);
    }

    HttpServer(
            String threadName,
            InetSocketAddress address,
            Duration idleLimit,
            Function<ScheduledExecutorService, Responder> responderOn)
            throws IOException {
        Visitors visitors = new Visitors(new Visitors.Bounds(MAX_CONNECTIONS, MAX_CONNECTIONS, idleLimit), exit -> {});
        thread = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory(threadName, true), NioIoHandler.newFactory());
        Responder responder = responderOn.apply(thread);
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        HttpExchange.serve(channel, channel.remoteAddress(), visitors, responder);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        url = "http://" + Addresses.format(new InetSocketAddress(address.getAddress(), port)) + "/";
    }

    /** Listens where {@code --listen} says, or throws an {@link UncheckedIOException} with the cause and the remedy. */
    public static HttpServer forPage(InetSocketAddress address, Responder page) {
        try {
            return new HttpServer("backblast-page", address, thread -> page);
        } catch (IOException e) {
            String problem = "cannot listen on " + Addresses.format(address) + ": " + e.getMessage();
            throw new UncheckedIOException(problem + "; give --listen another port, or 0 for any that is free", e);
        }
    }

    public String url() {
        return url;
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }
}
