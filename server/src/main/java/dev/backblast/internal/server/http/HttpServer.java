package dev.backblast.internal.server.http;

import dev.backblast.internal.io.Addresses;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * HTTP on one thread that waits for no client. Connections are bounded in number and in time, and when all are taken
 * the one served longest ago makes way, so that idle or slow clients cannot keep a probe out. A connection that becomes
 * unwritable is closed, since Netty queues replies of its own, such as refusals and pongs, whether or not they are read.
 */
public final class HttpServer implements AutoCloseable {
    static final int MAX_CONNECTIONS = 128;
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);
    private static final int MAX_BODY_BYTES = 1_024;

    /** Far below the 64 KB at which a connection becomes unwritable. */
    private static final int SLICE_BYTES = 16 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(HttpServer.class);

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
    private final Responder responder;
    private final Duration idleLimit;

    /** The one that was opened or served longest ago comes first. */
    private final Set<Channel> connections = new LinkedHashSet<>();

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
        this.idleLimit = idleLimit;
        thread = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory(threadName, true), NioIoHandler.newFactory());
        responder = responderOn.apply(thread);
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel);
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

    private void accept(Channel channel) {
        if (connections.size() == MAX_CONNECTIONS) {
            close(connections.iterator().next());
        }
        connections.add(channel);
        channel.pipeline()
                .addLast(
                        new UnreadLimit(),
                        new HttpServerCodec(),
                        new HttpObjectAggregator(MAX_BODY_BYTES),
                        new Exchange(channel));
    }

    private Future<?> closeWhenIdle(Channel channel) {
        return thread.schedule(() -> close(channel), idleLimit.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void close(Channel channel) {
        connections.remove(channel);
        var unused = channel.close();
    }

    /** Stays in the pipeline after an upgrade. */
    private static final class UnreadLimit extends ChannelInboundHandlerAdapter {
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (!context.channel().isWritable()) {
                // Closing the channel would pass the WebSocket's handler, which waits for its goodbye to be read.
                var unused = context.close();
            }
        }
    }

    /** Serves one connection, a request at a time: a client that does not read can queue only one response. */
    private final class Exchange extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final Channel channel;
        private boolean answering;
        private boolean lastAnswer;

        /** Cancelled while the client waits for us, which is not being idle. */
        private Future<?> idleTimer;

        Exchange(Channel channel) {
            this.channel = channel;
            this.idleTimer = closeWhenIdle(channel);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (answering) {
                lastAnswer = true; // A client that pipelines must be ready to ask again on a new connection.
                return;
            }
            answering = true;
            idleTimer.cancel(false);
            boolean wellFormed = request.decoderResult().isSuccess();
            List<ChannelHandler> successors = wellFormed ? responder.upgrade(request) : List.of();
            if (!successors.isEmpty()) {
                connections.remove(channel);
                channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
                successors.forEach(context.pipeline()::addLast);
                context.fireChannelRead(request.retain()).pipeline().remove(this);
                return;
            }
            lastAnswer = !wellFormed || !HttpUtil.isKeepAlive(request);
            CompletableFuture<FullHttpResponse> response = wellFormed
                    ? responder.answer(request)
                    : CompletableFuture.completedFuture(Reply.text(HttpResponseStatus.BAD_REQUEST, "bad request"));
            var unused = response.exceptionally(Exchange::failure).thenAcceptAsync(this::answer, thread);
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof ChannelInputShutdownEvent) {
                lastAnswer = true;
                if (!answering) {
                    close(channel);
                }
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            idleTimer.cancel(false);
            connections.remove(channel);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("closing an HTTP connection: {}", cause.toString());
            close(channel);
        }

        private void answer(FullHttpResponse response) {
            HttpUtil.setKeepAlive(response, !lastAnswer);
            var unused = channel.write(
                    new DefaultHttpResponse(response.protocolVersion(), response.status(), response.headers()));
            sendRest(response.content());
        }

        /** Each slice waits for the one before it, so a client that reads is never unwritable or idle. */
        private void sendRest(ByteBuf body) {
            idleTimer.cancel(false);
            if (connections.remove(channel)) {
                connections.add(channel);
                idleTimer = closeWhenIdle(channel);
            }
            ByteBuf slice = body.readRetainedSlice(Math.min(SLICE_BYTES, body.readableBytes()));
            HttpContent part = body.isReadable() ? new DefaultHttpContent(slice) : new DefaultLastHttpContent(slice);
            var unused = channel.writeAndFlush(part).addListener(written -> {
                if (written.isSuccess() && body.isReadable()) {
                    thread.execute(() -> sendRest(body));
                    return;
                }
                body.release();
                answering = false;
                if (lastAnswer || !written.isSuccess()) {
                    close(channel);
                }
            });
        }

        private static FullHttpResponse failure(Throwable cause) {
            LOG.error("an HTTP request could not be answered", cause);
            return Reply.text(HttpResponseStatus.INTERNAL_SERVER_ERROR, "internal error; see the server's log");
        }
    }
}
