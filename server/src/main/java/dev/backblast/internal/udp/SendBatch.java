package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.Future;

/** Gathers datagrams as slices of one direct buffer, and sends them in one flush. */
final class SendBatch implements DatagramSink {
    private static final int CHUNK_BYTES = 64 * 1024;

    private final Channel channel;
    private final ByteBuf chunk = Sockets.uncountedBuffer(CHUNK_BYTES);

    SendBatch(Channel channel) {
        this.channel = channel;
    }

    @Override
    public void send(SocketAddress to, byte[] data, int length) {
        if (!channel.isWritable()) {
            return; // The network is far behind, and a game has no use for old packets.
        }
        if (chunk.writableBytes() < length) {
            flush();
        }
        // The chunk is still full only while the kernel's buffer is.
        ByteBuf content = chunk.writableBytes() < length
                ? channel.alloc().directBuffer(length).writeBytes(data, 0, length)
                : chunk.writeBytes(data, 0, length).readSlice(length);
        Future<?> unused = channel.write(new DatagramPacket(content, (InetSocketAddress) to), channel.voidPromise());
    }

    /** The buffer is used again, unless the kernel has yet to take some of its datagrams. */
    void flush() {
        if (chunk.writerIndex() > 0) {
            channel.flush();
            ChannelOutboundBuffer unsent = channel.unsafe().outboundBuffer();
            if (unsent == null || unsent.isEmpty()) {
                chunk.clear();
            }
        }
    }
}
