package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramHandler;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.socket.DatagramChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A server's socket, read only when asked. Its event loop is turned by hand by the thread that made it, so no datagram
 * ever wakes that thread.
 */
final class PolledSocket {
    private final ManualIoEventLoop loop;
    private final DatagramChannel channel;
    private final SendBatch batch;
    private final int grantedBytes;
    private final DrainPacer pacer;
    private final FineTimer fineTimer;

    private DatagramHandler handler = (from, data, length, nowNanos) -> {};
    private @Nullable Throwable failure;
    private long pollNanos;
    private int polled;
    private long nextDrainNanos;

    PolledSocket(InetSocketAddress local, SocketDriver transport, int bufferBytes) throws IOException {
        loop = new ManualIoEventLoop(Thread.currentThread(), transport.ioHandler());
        InboundHandler inbox =
                new InboundHandler(new byte[Sockets.RECEIVE_BYTES], this::deliver, () -> pollNanos, e -> failure = e);
        try {
            channel = Sockets.open(
                    transport,
                    loop,
                    local,
                    opened -> Sockets.configureForCrowd(opened.config(), transport, bufferBytes, Sockets.RECEIVE_BYTES),
                    inbox);
        } catch (IOException e) {
            stopLoop();
            throw e;
        }
        batch = new SendBatch(channel);
        // Linux reports twice what it granted. The JDK halves that again, and Netty's own transport does not.
        grantedBytes = channel.config().getReceiveBufferSize() / (transport == SocketDriver.EPOLL ? 2 : 1);
        nextDrainNanos = System.nanoTime();
        pacer = new DrainPacer(grantedBytes, nextDrainNanos);
        fineTimer = new FineTimer();
    }

    InetSocketAddress localAddress() {
        return channel.localAddress();
    }

    int grantedBytes() {
        return grantedBytes;
    }

    SendBatch batch() {
        return batch;
    }

    /** When the socket must be read again, tick or no tick, to keep its buffer from overflowing. */
    long nextDrainNanos() {
        return nextDrainNanos;
    }

    /** Reads until the socket is empty or the deadline has passed. Throws if the handler did, or the socket died. */
    void drain(DatagramHandler to, long nowNanos, long deadlineNanos) throws Throwable {
        handler = to;
        pollNanos = nowNanos;
        do {
            polled = 0;
            loop.runNow();
            if (failure != null) {
                throw failure;
            }
        } while (polled >= Sockets.DATAGRAMS_PER_POLL && System.nanoTime() - deadlineNanos < 0);
        if (!channel.isOpen()) {
            throw new IOException("the server's socket has closed");
        }
        long dueNanos = pacer.drained(nowNanos);
        nextDrainNanos = polled >= Sockets.DATAGRAMS_PER_POLL ? nowNanos : dueNanos;
    }

    void close() {
        fineTimer.close();
        batch.flush();
        channel.close().awaitUninterruptibly();
        stopLoop();
    }

    private void deliver(SocketAddress from, byte[] data, int length, long nowNanos) {
        polled++;
        pacer.received(length);
        if (failure == null) {
            handler.receive(from, data, length, nowNanos);
        }
    }

    private void stopLoop() {
        Future<?> stopped = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        while (!stopped.isDone()) {
            loop.runNow();
        }
    }
}
