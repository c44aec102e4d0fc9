package dev.backblast.internal.harness;

import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.udp.InboundHandler;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that carries the sockets of up to thousands of clients, and calls their handlers. */
public final class ClientLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClientLoop.class);

    private final SocketDriver transport;
    private final IoEventLoopGroup group;
    private final EventLoop loop;
    private final byte[] scratch = new byte[Sockets.RECEIVE_BYTES];

    public ClientLoop(SocketDriver transport, String threadName) {
        this.transport = transport.resolve();
        group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(threadName, true), transport.ioHandler());
        loop = group.next();
    }

    /**
     * Opens a socket on a free port, from any thread. It is not connected to a server, so it outlives a change
     * of the local address and hears a server that answers from another of its own.
     *
     * @param handler gets each datagram with the time from {@link System#nanoTime}
     * @throws IOException with one line that names the cause and the remedy
     */
    public ClientSocket open(List<InetSocketAddress> servers, DatagramHandler handler) throws IOException {
        return ClientSocket.open(local -> bind(local, handler), servers);
    }

    public boolean isCurrentThread() {
        return loop.inEventLoop();
    }

    /** Runs tasks on the loop's thread. */
    public ScheduledExecutorService executor() {
        return loop;
    }

    /** Closes every socket and ends the thread. Other threads wait for that. */
    @Override
    public void close() {
        Runnable stop = () -> {
            Future<?> unused = group.shutdownGracefully(0, 2, TimeUnit.SECONDS);
        };
        if (loop.inEventLoop()) {
            stop.run();
            return;
        }
        if (!group.isShuttingDown()) {
            // Behind the tasks already queued, so that last words such as a disconnect still leave.
            loop.execute(stop);
        }
        group.terminationFuture().awaitUninterruptibly(10, TimeUnit.SECONDS);
    }

    private DatagramChannel bind(InetSocketAddress local, DatagramHandler handler) throws IOException {
        if (!loop.inEventLoop()) {
            return Sockets.await(loop.submit(() -> bind(local, handler)));
        }
        InboundHandler inbound = new InboundHandler(
                scratch, handler, System::nanoTime, e -> LOG.error("A client failed on a datagram", e));
        return Sockets.open(transport, loop, local, ClientLoop::configure, inbound);
    }

    /** A client's socket rarely holds two datagrams, so a second read would mostly be a wasted system call. */
    private static void configure(DatagramChannel channel) {
        channel.config()
                .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(Sockets.RECEIVE_BYTES).maxMessagesPerRead(1))
                .setAutoClose(false);
    }
}
