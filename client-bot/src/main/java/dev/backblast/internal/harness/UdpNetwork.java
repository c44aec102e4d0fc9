package dev.backblast.internal.harness;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.udp.SocketDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Real time and real sockets, on one thread with one timer. Each node has a socket of its own. */
public final class UdpNetwork extends Network {
    /** Passes keep this far apart for each node, so that a busy thread wakes several in each. */
    private static final long GAP_PER_NODE_NANOS = 2_000;

    private static final long MAX_GAP_NANOS = 1_000_000;

    /** Sockets are read between passes, a datagram at a time, so long passes would leave a growing backlog in them. */
    private static final long MAX_PASS_NANOS = 2_000_000;

    private final ClientLoop loop;
    private final boolean pauses;
    private final Runnable pass = this::pass;

    /** What a node threw, kept for the thread that leads the run. */
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private volatile @Nullable Thread leader;

    private boolean running;
    private int sockets;
    private @Nullable Future<?> timer;
    private long timerNanos = NEVER;
    private long lastPassNanos = System.nanoTime();

    /** Starts the thread. If it {@code pauses}, nodes run only during {@link #runUntil}, so a test can look at them. */
    public UdpNetwork(SocketDriver transport, String threadName, boolean pauses) {
        this.loop = new ClientLoop(transport, threadName);
        this.pauses = pauses;
        this.running = !pauses;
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
        return loop.isCurrentThread()
                ? CompletableFuture.completedFuture(task.get())
                : CompletableFuture.supplyAsync(task, loop.executor());
    }

    @Override
    public Port open(List<ServerAddress> servers) {
        try {
            return new UdpPort(servers.stream().map(Addresses::of).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        loop.close();
    }

    @Override
    void agendaChanged() {
        long atNanos = Math.max(nextWakeNanos(), lastPassNanos + Math.min(MAX_GAP_NANOS, sockets * GAP_PER_NODE_NANOS));
        if (running && atNanos < timerNanos) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerNanos = atNanos;
            timer = loop.executor().schedule(pass, atNanos - nowNanos(), TimeUnit.NANOSECONDS);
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

    private final class UdpPort extends Port {
        private final List<InetSocketAddress> servers;
        private ClientSocket socket;

        UdpPort(List<InetSocketAddress> servers) throws IOException {
            this.servers = servers;
            socket = loop.open(servers, this::deliver);
            sockets++;
        }

        @Override
        public void send(SocketAddress to, byte[] data, int length) {
            socket.send(to, data, length);
        }

        @Override
        public void rebind() {
            try {
                ClientSocket old = socket;
                socket = loop.open(servers, this::deliver);
                old.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            super.close();
            socket.close();
            sockets--;
        }
    }
}
