package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.TokenBucket;
import dev.backblast.internal.server.web.WebCounters.Drop;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Stands before QUIC's handshake. A sender must first echo a retry token, so a forged address leaves no state and draws
 * only a reply that is smaller than its request.
 *
 * <pre>
 * retry token   time i64 | HMAC-SHA-256 of the time, the address and the rest | the first connection id
 * </pre>
 */
final class QuicGate extends ChannelInboundHandlerAdapter implements QuicTokenHandler {
    /** The standard has a client pad its first datagrams to this. */
    static final int MIN_OPENING_BYTES = 1200;

    static final long TOKEN_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final int HEAD_BYTES = Long.BYTES + 32;

    private final AddressRates openings = new AddressRates(2000, 1000, new TokenBucket(5000, 2000));
    private final AddressRates handshakes = AddressRates.ofHandshakes();
    private final WebCounters counters;
    private final Predicate<InetSocketAddress> hasRoom;
    private final LongSupplier clock;
    private final long startNanos;
    private final Mac mac;

    /** A handshake that finds no room ousts nobody, or a crowd would keep itself from ever finishing one. Its client repeats it. */
    QuicGate(WebCounters counters, Predicate<InetSocketAddress> hasRoom, LongSupplier clock) {
        this.hasRoom = hasRoom;
        this.counters = counters;
        this.clock = clock;
        startNanos = clock.getAsLong();
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(KeyGenerator.getInstance("HmacSHA256").generateKey());
        } catch (GeneralSecurityException e) {
            throw new LinkageError("every JDK has HMAC-SHA-256", e);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        DatagramPacket packet = (DatagramPacket) message;
        ByteBuf bytes = packet.content();
        if (!bytes.isReadable() || (opens(bytes) && bytes.readableBytes() < MIN_OPENING_BYTES)) {
            counters.drop(Drop.MALFORMED);
        } else if (opens(bytes) && !openings.tryTake(packet.sender(), clock.getAsLong())) {
            counters.drop(Drop.RATE_LIMITED);
        } else {
            context.fireChannelRead(packet);
            return;
        }
        packet.release();
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress from) {
        long ageNanos = clock.getAsLong() - startNanos;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeLong(ageNanos).writeBytes(sign(ageNanos, from, id)).writeBytes(id);
        return true;
    }

    /** Netty asks only when it would open a connection. */
    @Override
    public int validateToken(ByteBuf token, InetSocketAddress from) {
        if (!isOurs(token.slice(), from)) {
            counters.drop(Drop.FORGED);
        } else if (!hasRoom.test(from) || !handshakes.tryTake(from, clock.getAsLong())) {
            counters.drop(Drop.RATE_LIMITED);
        } else {
            return HEAD_BYTES;
        }
        return -1;
    }

    @Override
    public int maxTokenLength() {
        return HEAD_BYTES + Quic.MAX_CONN_ID_LEN;
    }

    /** Whether it has a long header, and is either of another version than 1 or of that version's type Initial. */
    private static boolean opens(ByteBuf datagram) {
        int at = datagram.readerIndex();
        byte first = datagram.getByte(at);
        return first < 0 && ((first & 0x30) == 0 || datagram.readableBytes() < 5 || datagram.getInt(at + 1) != 1);
    }

    private boolean isOurs(ByteBuf token, InetSocketAddress from) {
        if (token.readableBytes() < HEAD_BYTES) {
            return false;
        }
        long ageNanos = token.readLong();
        byte[] signature = ByteBufUtil.getBytes(token.readSlice(HEAD_BYTES - Long.BYTES));
        return MessageDigest.isEqual(signature, sign(ageNanos, from, ByteBufUtil.getBytes(token)))
                && clock.getAsLong() - startNanos - ageNanos <= TOKEN_NANOS;
    }

    private byte[] sign(long ageNanos, InetSocketAddress from, byte[] connectionId) {
        byte[] host = from.getAddress().getAddress();
        mac.update(ByteBuffer.allocate(Long.BYTES + 1)
                .putLong(ageNanos)
                .put((byte) host.length)
                .flip());
        mac.update(host);
        return mac.doFinal(connectionId);
    }
}
