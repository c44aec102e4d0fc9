package dev.backblast.internal.udp;

import io.netty.channel.ChannelConfig;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;

/**
 * Has NIO read until the socket is empty, or a number of datagrams have been read. Netty's own allocators also stop at
 * a datagram of zero bytes, so anyone who sent a few of those could keep everything behind them waiting.
 */
final class NioReadAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
    NioReadAllocator(int datagramsPerRead) {
        super(datagramsPerRead);
    }

    @Override
    public MaxMessageHandle newHandle() {
        return new MaxMessageHandle() {
            private int datagrams;

            @Override
            public int guess() {
                return Sockets.RECEIVE_BYTES;
            }

            @Override
            public void reset(ChannelConfig config) {
                super.reset(config);
                datagrams = 0;
            }

            @Override
            public boolean continueReading(UncheckedBooleanSupplier maybeMoreData) {
                return ++datagrams < maxMessagesPerRead();
            }
        };
    }
}
