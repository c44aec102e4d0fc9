package dev.backblast.internal.harness;

import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.udp.FineTimer;
import dev.backblast.internal.udp.InboundHandler;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Real time and real sockets, on one thread with one timer. Each node has a socket of its own. */
public final class UdpNetwork extends Network {
    /** Passes keep this far apart for each node, so that a busy thread wakes several in each. */
    private static final long GAP_PER_NODE_NANOS = 2_000;

    private static final long MAX_GAP_NANOS = 1_000_000;
    private static final Logger LOG = LoggerFactory.getLogger(UdpNetwork.class);

    /** Sockets are read between passes, a datagram at a time, so long passes would leave a growing backlog in them. */
    private static final long MAX_PASS_NANOS = 2_000_000;

    private final SocketDriver transport;
    private final EventLoop loop;
    private final byte[] scratch = new byte[Sockets.RECEIVE_BYTES];
    private final boolean pauses;
    private final Runnable pass = this::pass;
    private final FineTimer fineTimer;

    /** What a node threw, kept for the thread that leads the run. */
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private volatile @Nullable Thread leader;

    private boolean running;
    private @Nullable WebTrust trust;
    private @Nullable Future<?> timer;
    private long timerNanos = NEVER;
    private long lastPassNanos = System.nanoTime();

    /** Starts the thread. If it {@code pauses}, nodes run only during {@link #runUntil}, so a test can look at them. */
    public UdpNetwork(SocketDriver transport, String threadName, boolean pauses) {
        this.transport = transport.resolve();
        this.loop = new MultiThreadIoEventLoopGroup(
                        1, new DefaultThreadFactory(threadName, true), transport.ioHandler())
                .next();
        this.pauses = pauses;
        this.running = !pauses;
        this.fineTimer = new FineTimer();
    }

    @Override
    public long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public void runUntil(long endNanos) {
        leader = Thread.currentThread();
        if (pauses) {
            call(() -> setRunning(true));
        }
        while (endNanos > nowNanos()
                && failure.get() == null
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(endNanos - nowNanos());
        }
        if (pauses) {
            call(() -> setRunning(false));
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown != null) {
            await(CompletableFuture.failedFuture(thrown));
        }
    }

    @Override
    public <T> CompletableFuture<T> submit(Supplier<T> task) {
        return loop.inEventLoop()
                ? CompletableFuture.completedFuture(task.get())
                : CompletableFuture.supplyAsync(task, loop);
    }

    @Override
    public Port open(List<ServerAddress> servers) {
        return new UdpPort(servers.stream().map(Addresses::of).toList());
    }

    @Override
    public Port open(Ticket ticket, Via via) {
        WebAddress web = ticket.web();
        if (via == Via.UDP) {
            return open(ticket.token().servers());
        } else if (web == null) {
            String problem =
                    "--via " + via + " needs a ticket, but the matchmaker's answer has no valid \"web\" and \"hashes\"";
            throw new UncheckedIOException(problem, new IOException(problem));
        }
        InetSocketAddress server = new InetSocketAddress(web.host(), web.port());
        if (server.isUnresolved()) {
            throw new UncheckedIOException(
                    "the ticket's host " + web.host() + " is unknown", new UnknownHostException(web.host()));
        }
        trust = trust == null ? new WebTrust() : trust;
        WebPort.Dial dial = via == Via.WEBTRANSPORT
                ? new WebTransportDial(loop, transport, web, server, trust.forQuic(web.hashes()))
                : new WebSocketDial(loop, transport, web, server, trust.forTcp(web.hashes()));
        return new WebPort(this, via + " to " + web.authority(), dial, scratch);
    }

    @Override
    public boolean mayDial(Via via) {
        return via == Via.UDP || WebPort.mayOpenAnother();
    }

    /** Closes every socket, and waits for the thread to end. */
    @Override
    public void close() {
        fineTimer.close();
        loop.parent().shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(10, TimeUnit.SECONDS);
    }

    @Override
    void agendaChanged() {
        long atNanos =
                Math.max(nextWakeNanos(), lastPassNanos + Math.min(MAX_GAP_NANOS, nodesDue() * GAP_PER_NODE_NANOS));
        if (running && atNanos < timerNanos) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerNanos = atNanos;
            timer = loop.schedule(pass, atNanos - nowNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void setRunning(boolean run) {
        running = run;
        wakeThoseDue();
    }

    private void pass() {
        timer = null;
        timerNanos = NEVER;
        if (running) {
            wakeThoseDue();
        }
    }

    private void wakeThoseDue() {
        lastPassNanos = nowNanos();
        try {
            for (long now = lastPassNanos;
                    nextWakeNanos() <= now && now - lastPassNanos < MAX_PASS_NANOS;
                    now = nowNanos()) {
                wakeNext(now);
            }
        } catch (Throwable e) {
            running = false;
            failure.compareAndSet(null, e);
            LockSupport.unpark(leader);
        }
        agendaChanged();
    }

    /** The socket is not connected, so it outlives a change of the local address, and hears any address of a server. */
    private DatagramChannel bind(InetSocketAddress local, DatagramHandler handler) {
        InboundHandler inbound = new InboundHandler(
                scratch, handler, System::nanoTime, e -> LOG.error("A client failed on a datagram", e));
        try {
            return Sockets.open(transport, loop, local, UdpNetwork::configure, inbound);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** A client's socket rarely holds two datagrams, so a second read would mostly be a wasted system call. */
    private static void configure(DatagramChannel channel) {
        channel.config()
                .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(Sockets.RECEIVE_BYTES).maxMessagesPerRead(1))
                .setAutoClose(false);
    }

    /** A single socket, until the client moves on to a server that it cannot reach, such as one of the other family. */
    private final class UdpPort extends Port {
        /** By the address that each is bound to, so there are four at most. */
        private final Map<InetSocketAddress, DatagramChannel> channels = new HashMap<>();

        private InetSocketAddress server;
        private DatagramChannel channel;
        private boolean closed;

        /** Fails only if no server can be dialled at all, since a machine without IPv6 may still reach a later one. */
        UdpPort(List<InetSocketAddress> servers) {
            server = servers.stream().filter(this::canDial).findFirst().orElse(servers.get(servers.size() - 1));
            channel = channelFor(server);
        }

        /** Sends at once. The datagram is lost if there is no socket for it, or 64 KB are already waiting to leave. */
        @Override
        public void send(SocketAddress peer, byte[] data, int length) {
            InetSocketAddress to = (InetSocketAddress) peer;
            if (!to.equals(server) && !closed && canDial(to)) {
                server = to;
                channel = channelFor(to);
            }
            if (to.equals(server) && channel.isWritable()) {
                ByteBuf content = channel.alloc().directBuffer(length).writeBytes(data, 0, length);
                var unused = channel.writeAndFlush(new DatagramPacket(content, to), channel.voidPromise());
            }
        }

        @Override
        public void rebind() {
            List<DatagramChannel> old = List.copyOf(channels.values());
            channels.clear();
            channel = channelFor(server);
            old.forEach(this::shut);
        }

        @Override
        public void close() {
            super.close();
            closed = true;
            channels.values().forEach(this::shut);
        }

        private void shut(DatagramChannel socket) {
            var unused = socket.close();
        }

        private boolean canDial(InetSocketAddress to) {
            try {
                return channelFor(to).isOpen();
            } catch (UncheckedIOException e) {
                LOG.debug("No socket for {}: {}", to, e.getMessage());
                return false;
            }
        }

        private DatagramChannel channelFor(InetSocketAddress to) {
            return channels.computeIfAbsent(Addresses.localFor(to), local -> bind(local, this::deliver));
        }
    }
}
