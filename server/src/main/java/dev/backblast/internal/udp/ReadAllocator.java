package dev.backblast.internal.udp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;

/**
 * Has Netty read into one buffer again and again, which is safe since each datagram is copied out at once. It reads until
 * the socket is empty, or a number of times. Netty's own allocators also stop at a datagram of zero bytes, so anyone who
 * sent a few of those could keep everything behind them waiting.
 */
final class ReadAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
    private final ByteBuf buffer;

    ReadAllocator(int datagramsPerRead, int reads) {
        super(reads);
        buffer = Sockets.uncountedBuffer(datagramsPerRead * Sockets.RECEIVE_BYTES);
    }

    @Override
    public MaxMessageHandle newHandle() {
        return new MaxMessageHandle() {
            private int reads;

            @Override
            public ByteBuf allocate(ByteBufAllocator unused) {
                return buffer.clear();
            }

            @Override
            public int guess() {
                return buffer.capacity();
            }

            @Override
            public void reset(ChannelConfig config) {
                super.reset(config);
                reads = 0;
            }

            @Override
            public boolean continueReading(UncheckedBooleanSupplier maybeMoreData) {
                return ++reads < maxMessagesPerRead();
            }
        };
    }
}
