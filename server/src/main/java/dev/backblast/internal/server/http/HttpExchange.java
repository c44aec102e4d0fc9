package dev.backblast.internal.server.http;

import io.netty.buffer.ByteBufInputStream;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.stream.ChunkedStream;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves one connection, a request at a time: a client that does not read can queue only one response. A connection that
 * becomes unwritable is closed, since Netty queues replies of its own, such as refusals and pongs, whether or not they are
 * read.
 */
public final class HttpExchange extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int MAX_BODY_BYTES = 1_024;

    /** Far below the 64 KB at which a connection becomes unwritable. */
    private static final int SLICE_BYTES = 16 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(HttpExchange.class);

    private final Channel channel;
    private final Visitors visitors;
    private final HttpServer.Responder responder;
    private boolean answering;
    private boolean lastAnswer;

    private HttpExchange(Channel channel, Visitors visitors, HttpServer.Responder responder) {
        this.channel = channel;
        this.visitors = visitors;
        this.responder = responder;
    }

    /** Takes on a new connection, behind any handlers that it has already. */
    public static void serve(
            Channel channel, InetSocketAddress from, Visitors visitors, HttpServer.Responder responder) {
        visitors.add(channel, from);
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        channel.pipeline()
                .addLast(
                        new UnreadLimit(),
                        new HttpServerCodec(),
                        new HttpObjectAggregator(MAX_BODY_BYTES),
                        new HttpExchange(channel, visitors, responder));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (answering) {
            lastAnswer = true; // A client that pipelines must be ready to ask again on a new connection.
            return;
        }
        answering = true;
        visitors.pause(channel);
        boolean wellFormed = request.decoderResult().isSuccess();
        List<ChannelHandler> successors = wellFormed ? responder.upgrade(request) : List.of();
        if (!successors.isEmpty()) {
            visitors.remove(channel);
            channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
            successors.forEach(context.pipeline()::addLast);
            context.fireChannelRead(request.retain()).pipeline().remove(this);
            return;
        }
        lastAnswer = !wellFormed || !HttpUtil.isKeepAlive(request);
        CompletableFuture<FullHttpResponse> response = wellFormed
                ? responder.answer(request)
                : CompletableFuture.completedFuture(Reply.text(HttpResponseStatus.BAD_REQUEST, "bad request"));
        var unused = response.exceptionally(HttpExchange::failure).thenAcceptAsync(this::answer, channel.eventLoop());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            lastAnswer = true;
            if (!answering) {
                Visitors.closeAtOnce(channel);
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("closing an HTTP connection: {}", cause.toString());
        Visitors.closeAtOnce(channel);
    }

    private void answer(FullHttpResponse response) {
        HttpUtil.setKeepAlive(response, !lastAnswer);
        var unused = channel.write(
                new DefaultHttpResponse(response.protocolVersion(), response.status(), response.headers()));
        InputStream body = response instanceof Reply.Streamed streamed
                ? streamed.body
                : new ByteBufInputStream(response.content(), true);
        sendRest(new HttpChunkedInput(new ChunkedStream(body, SLICE_BYTES)));
    }

    /** Each slice waits for the one before it, so a client that reads is never unwritable or idle. */
    private void sendRest(HttpChunkedInput body) {
        visitors.renew(channel);
        try {
            var unused = channel.writeAndFlush(body.readChunk(channel.alloc())).addListener(written -> {
                if (written.isSuccess() && !body.isEndOfInput()) {
                    channel.eventLoop().execute(() -> sendRest(body));
                } else {
                    finish(body, written.isSuccess());
                }
            });
        } catch (Exception unreadable) {
            finish(body, false);
        }
    }

    private void finish(HttpChunkedInput body, boolean sent) {
        answering = false;
        try {
            body.close();
        } catch (Exception e) {
            LOG.debug("cannot close a response's body: {}", e.toString());
        }
        if (lastAnswer || !sent) {
            var unused = channel.close();
        }
    }

    private static FullHttpResponse failure(Throwable cause) {
        LOG.error("an HTTP request could not be answered", cause);
        return Reply.text(HttpResponseStatus.INTERNAL_SERVER_ERROR, "internal error; see the server's log");
    }

    /** Stays in the pipeline after an upgrade. */
    private static final class UnreadLimit extends ChannelInboundHandlerAdapter {
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (!context.channel().isWritable()) {
                Visitors.closeAtOnce(context.channel());
            }
        }
    }
}
