package dev.backblast.internal.udp;

import dev.backblast.internal.io.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramChannelConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Opens sockets, and says in words why one would not open. */
public final class Sockets {
    /** Above the largest valid datagram, so that an oversized one, which is cut silently, still looks oversized. */
    public static final int RECEIVE_BYTES = 1280;

    /** Direct memory only, in chunks of 512 KB rather than Netty's 4 MB. */
    public static final ByteBufAllocator ALLOCATOR =
            new PooledByteBufAllocator(true, 0, Runtime.getRuntime().availableProcessors(), 8192, 6, 256, 64, false);

    /** Between polls, a server looks at the clock or at its other work. */
    static final int DATAGRAMS_PER_POLL = 256;

    /** The most that may wait for the kernel to take it. */
    private static final int MAX_UNSENT_BYTES = 16 << 20;

    private Sockets() {}

    /** Sets up a server's socket, which reads many datagrams of up to {@code receiveBytes} at a time. */
    public static void configureForCrowd(
            DatagramChannelConfig config, SocketDriver driver, int bufferBytes, int receiveBytes) {
        config.setOption(ChannelOption.SO_RCVBUF, bufferBytes);
        config.setOption(ChannelOption.SO_SNDBUF, bufferBytes);
        config.setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES));
        config.setAutoClose(false);
        if (driver.resolve() == SocketDriver.EPOLL) {
            // A buffer with room for several datagrams of this size turns on recvmmsg.
            config.setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, receiveBytes);
        }
        config.setRecvByteBufAllocator(new ReadAllocator(driver.resolve(), DATAGRAMS_PER_POLL, receiveBytes));
    }

    /** A direct buffer that the collector frees. That spares each datagram a pooled slice and its counting of references. */
    static ByteBuf uncountedBuffer(int bytes) {
        return Unpooled.unreleasableBuffer(
                Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(bytes)).clear());
    }

    /** Runs on the loop's thread, where registering and binding finish at once. */
    public static DatagramChannel open(
            SocketDriver transport,
            EventLoop loop,
            InetSocketAddress local,
            Consumer<DatagramChannel> configure,
            ChannelHandler handler)
            throws IOException {
        // Named now, because with no file descriptors left the classes that this needs may fail to load.
        String name = Addresses.format(local);
        DatagramChannel channel;
        try {
            channel = transport.newChannel(local);
        } catch (ChannelException | UnsupportedOperationException e) {
            throw failure("UDP", name, e);
        }
        channel.config().setAllocator(ALLOCATOR);
        configure.accept(channel);
        channel.pipeline().addLast(handler);
        ChannelFuture step = loop.register(channel).awaitUninterruptibly();
        if (step.isSuccess()) {
            step = channel.bind(local).awaitUninterruptibly();
        }
        if (!step.isSuccess()) {
            channel.unsafe().closeForcibly();
            throw failure("UDP", name, step.cause());
        }
        return channel;
    }

    /** Waits for a socket that another thread is opening. */
    public static <T> T await(Future<T> opening) throws IOException {
        try {
            return opening.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause() instanceof IOException io ? io.getMessage() : e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while opening a socket", e);
        }
    }

    /** Says why a socket of a protocol, UDP or TCP, could not be bound. */
    public static IOException failure(String protocol, String address, Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = explain(String.valueOf(cause.getMessage()), address.endsWith(":0"));
        return new IOException("cannot bind " + protocol + " " + address + ": " + reason, thrown);
    }

    /** Neither transport exposes the error number, only the C library's words for it. */
    private static String explain(String message, boolean anyPort) {
        if (message.contains("Too many open files")) {
            return "out of file descriptors; raise the limit with 'ulimit -n', or run fewer bots in each process";
        }
        if (message.contains("already in use")) {
            return anyPort
                    ? "out of free ports; widen the sysctl net.ipv4.ip_local_port_range, or use more machines"
                    : "the port is already in use";
        }
        if (message.contains("assign requested address") || message.contains("Address not available")) {
            return "this machine has no such address";
        }
        return message.contains("Permission denied") ? "permission denied; ports below 1024 need privileges" : message;
    }
}
