package dev.backblast.internal.udp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Has Netty read until the socket is empty, or a number of times. Its own allocators also stop at a datagram of zero
 * bytes, so anyone who sent a few of those could keep everything behind them waiting.
 */
final class ReadAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
    private static final int DATAGRAMS_PER_EPOLL_READ = 64;

    /** Epoll hands on each read's datagrams before the next read, so one buffer serves. NIO gathers them first. */
    private final @Nullable ByteBuf reused;

    private final int receiveBytes;

    ReadAllocator(SocketDriver driver, int maxDatagrams, int receiveBytes) {
        super(driver == SocketDriver.EPOLL ? maxDatagrams / DATAGRAMS_PER_EPOLL_READ : maxDatagrams);
        this.receiveBytes = receiveBytes;
        reused = driver == SocketDriver.EPOLL ? Sockets.uncountedBuffer(DATAGRAMS_PER_EPOLL_READ * receiveBytes) : null;
    }

    @Override
    public MaxMessageHandle newHandle() {
        return new MaxMessageHandle() {
            private int reads;

            @Override
            public ByteBuf allocate(ByteBufAllocator pool) {
                return reused != null ? reused.clear() : super.allocate(pool);
            }

            @Override
            public int guess() {
                return receiveBytes;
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
