package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;

/** One client's socket. Any thread may use it, and its loop's own thread does so most cheaply. */
public final class ClientSocket implements DatagramSink, AutoCloseable {
    private final DatagramChannel channel;
    private final InetSocketAddress localAddress;

    ClientSocket(DatagramChannel channel) {
        this.channel = channel;
        localAddress = channel.localAddress();
    }

    public InetSocketAddress localAddress() {
        return localAddress;
    }

    /** Sends at once. The datagram is lost if the socket is closed, or 64 KB are already waiting to leave. */
    @Override
    public void send(InetSocketAddress to, byte[] data, int length) {
        if (channel.isWritable()) {
            ByteBuf content = channel.alloc().directBuffer(length).writeBytes(data, 0, length);
            Future<?> unused = channel.writeAndFlush(new DatagramPacket(content, to), channel.voidPromise());
        }
    }

    /** Closes after what has been sent, without waiting. */
    @Override
    public void close() {
        if (channel.isOpen()) {
            Future<?> unused = channel.close();
        }
    }
}
