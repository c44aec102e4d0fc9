package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.server.http.Visitors;
import dev.backblast.internal.server.web.WebCounters.Drop;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import java.net.SocketAddress;
import java.util.function.Consumer;

/**
 * One browser's connection. The core knows it only as an address, which lasts however the browser's own changes. All else
 * is for its lane's thread.
 */
@SuppressWarnings("serial") // Never serialized.
final class WebPeer extends SocketAddress {
    /** Room for a TLS handshake and a request, or for a dozen tries at showing a token. */
    static final int STRANGER_BYTES = 16 << 10;

    /** Each second. That lets the backlog of a long stall through, and is a hundred times what a player sends. */
    static final int PLAYER_BYTES = 512 << 10;

    /** What a datagram costs beyond its length, so that tiny ones are bounded too. */
    private static final int HANDLING_BYTES = 256;

    final Lane lane;
    final Channel channel;

    /** Whether the core has answered it, which it does only for a valid token or a player's own claim. */
    boolean admitted;

    /** For how many seconds of ticks the core has sent it nothing. */
    int unansweredSeconds;

    /** The number of the last datagram that the core has sent it, among all of its lane's. */
    long lastAnswer;

    private Consumer<byte[]> writer = datagram -> {};
    private int bytesLeft = STRANGER_BYTES;

    WebPeer(Lane lane, Channel channel) {
        this.lane = lane;
        this.channel = channel;
    }

    void writeWith(Consumer<byte[]> carrier) {
        writer = carrier;
    }

    void write(byte[] datagram) {
        writer.accept(datagram);
    }

    /** Hands the core a datagram. */
    void receive(ByteBuf datagram) {
        if (!spend(HANDLING_BYTES)) {
            return;
        }
        if (datagram.readableBytes() > Netcode.MAX_DATAGRAM_BYTES) {
            lane.counters.drop(Drop.MALFORMED);
        } else {
            lane.receive(this, ByteBufUtil.getBytes(datagram));
        }
    }

    /** Renews what it may send. */
    void refill() {
        bytesLeft = admitted ? PLAYER_BYTES : STRANGER_BYTES;
    }

    /** A handler that charges this peer for the bytes that pass, and closes the connection once they are too many. */
    ChannelHandler meter() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object message) {
                if (message instanceof ByteBuf bytes && !spend(bytes.readableBytes())) {
                    ReferenceCountUtil.release(message);
                } else {
                    context.fireChannelRead(message);
                }
            }
        };
    }

    void refuse(Refusal reason) {
        if (channel.isOpen()) {
            lane.counters.refuse(reason);
            Visitors.closeAtOnce(channel);
        }
    }

    private boolean spend(int bytes) {
        bytesLeft = Math.max(-1, bytesLeft - bytes);
        if (bytesLeft < 0) {
            refuse(Refusal.GREEDY);
        }
        return bytesLeft >= 0;
    }
}
