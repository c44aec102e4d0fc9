package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The end of a channel's pipeline: copies each datagram out of Netty's buffer and hands it on. */
public final class InboundHandler extends ChannelInboundHandlerAdapter {
    private final byte[] scratch;
    private final DatagramHandler handler;
    private final LongSupplier clock;
    private final Consumer<Throwable> onFailure;

    /** The channels of one thread can share {@code scratch}. {@code onFailure} gets what the handler throws. */
    public InboundHandler(byte[] scratch, DatagramHandler handler, LongSupplier clock, Consumer<Throwable> onFailure) {
        this.scratch = scratch;
        this.handler = handler;
        this.clock = clock;
        this.onFailure = onFailure;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        DatagramPacket packet = (DatagramPacket) message;
        InetSocketAddress from = packet.sender();
        int length = Math.min(packet.content().readableBytes(), scratch.length);
        packet.content().readBytes(scratch, 0, length);
        packet.release();
        try {
            handler.receive(from, scratch, length, clock.getAsLong());
        } catch (Throwable e) {
            onFailure.accept(e);
        }
    }

    /** An ICMP error or a refused send concerns one datagram, which UDP was free to lose anyway. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof Error) {
            onFailure.accept(cause);
        }
    }
}
