package dev.backblast.internal.harness;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A bot's connection to a web endpoint, which behaves as a browser's does. It dials at once, drops what is sent
 * meanwhile, and dials again if the connection breaks.
 */
final class WebPort extends Network.Port {
    private static final long REDIAL_NANOS = 500_000_000;
    private static final long HANDSHAKE_SECONDS = 8;

    /** All of a process's bots have one address, from which a server takes 64 connections that have yet to show a token. */
    private static final int MAX_UNANSWERED = 32;

    private static final Set<WebPort> UNANSWERED = ConcurrentHashMap.newKeySet();

    /** Starts a connection, and returns the socket whose closing ends it. */
    interface Dial {
        Channel start(Call call);
    }

    /** One try at a connection. It is also the end of that connection's pipelines, where it notes what went wrong. */
    @Sharable
    final class Call extends ChannelInboundHandlerAdapter {
        private @Nullable Channel outermost;
        private @Nullable ObjIntConsumer<byte[]> sender;
        private Runnable goodbye = () -> {};

        /** The connection is open. {@code onHangUp} takes leave of the server before the socket is closed. */
        void answered(ObjIntConsumer<byte[]> send, Runnable onHangUp) {
            sender = send;
            goodbye = onHangUp;
            trouble = null;
        }

        void received(ByteBuf packet) {
            UNANSWERED.remove(WebPort.this);
            int length = Math.min(packet.readableBytes(), scratch.length);
            packet.readBytes(scratch, 0, length);
            if (server != null) {
                deliver(server, scratch, length, System.nanoTime());
            }
        }

        /** Ends the call if a step of it fails. */
        void watch(Future<?> step) {
            var unused = step.addListener(done -> {
                if (!done.isSuccess()) {
                    fail(done.cause());
                }
            });
        }

        void fail(Throwable cause) {
            if (call == this && sender == null) {
                trouble = "cannot open " + name + ": " + reason(cause);
            }
            hangUp();
        }

        void hangUp() {
            call = call == this ? null : call;
            goodbye.run();
            if (outermost != null) {
                var unused = outermost.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(cause);
        }
    }

    private final String name;
    private final Dial dial;
    private final byte[] scratch;
    private @Nullable Call call;
    private @Nullable SocketAddress server;
    private @Nullable String trouble;
    private long dialledNanos;
    private boolean closed;

    /** The ports of one network can share {@code scratch}. */
    WebPort(Network network, String name, Dial dial, byte[] scratch) {
        network.super();
        this.name = name;
        this.dial = dial;
        this.scratch = scratch;
        start(new Call());
        UNANSWERED.add(this);
    }

    static boolean mayOpenAnother() {
        return UNANSWERED.size() < MAX_UNANSWERED;
    }

    /** Whichever of its token's servers the client names, this is the only way there. */
    @Override
    public void send(SocketAddress to, byte[] data, int length) {
        server = to;
        if (call != null && call.sender != null) {
            call.sender.accept(data, length);
        } else if (call == null && !closed && System.nanoTime() - dialledNanos >= REDIAL_NANOS) {
            Call again = new Call();
            try {
                start(again);
            } catch (UncheckedIOException noSocket) {
                again.fail(noSocket);
            }
        }
    }

    @Override
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    @Override
    public void rebind() {
        if (call != null) {
            call.hangUp();
        }
    }

    @Override
    public void close() {
        super.close();
        closed = true;
        UNANSWERED.remove(this);
        rebind();
    }

    private static String reason(Throwable failure) {
        String words = Objects.requireNonNullElse(failure.getMessage(), "it hung up");
        return failure instanceof SSLException || words.contains("TLS_FAIL")
                ? "its certificate is neither listed in the ticket nor trusted by Java for that host"
                : words;
    }

    private void start(Call started) {
        dialledNanos = System.nanoTime();
        call = started;
        Channel socket = dial.start(started);
        started.outermost = socket;
        Future<?> patience = socket.eventLoop()
                .schedule(
                        () -> {
                            if (started.sender == null) {
                                started.fail(new IOException("no answer"));
                            }
                        },
                        HANDSHAKE_SECONDS,
                        TimeUnit.SECONDS);
        var unused = socket.closeFuture().addListener(ended -> {
            patience.cancel(false);
            started.hangUp();
        });
        if (call != started) {
            started.hangUp();
        }
    }
}
