package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.Future;

/** Gathers a cycle's datagrams as slices of a few direct buffers, and sends them in one flush. */
final class SendBatch implements DatagramSink {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final Channel channel;
    private ByteBuf chunk = Unpooled.EMPTY_BUFFER;

    SendBatch(Channel channel) {
        this.channel = channel;
    }

    @Override
    public void send(SocketAddress to, byte[] data, int length) {
        if (!channel.isWritable()) {
            return; // The network is far behind, and a game has no use for old packets.
        }
        if (chunk.writableBytes() < length) {
            chunk.release();
            chunk = channel.alloc().directBuffer(Math.max(CHUNK_BYTES, length));
        }
        ByteBuf slice = chunk.writeBytes(data, 0, length).readRetainedSlice(length);
        Future<?> unused = channel.write(new DatagramPacket(slice, (InetSocketAddress) to), channel.voidPromise());
    }

    void flush() {
        if (chunk.writerIndex() > 0) {
            chunk.release();
            chunk = Unpooled.EMPTY_BUFFER;
            channel.flush();
        }
    }
}
