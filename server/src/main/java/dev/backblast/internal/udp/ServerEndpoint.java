package dev.backblast.internal.udp;

import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.DutyCycle;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's socket and the one thread that owns it. The thread sleeps until a tick is due, drains the socket, advances
 * the core and flushes once. Only the {@link #sink} is confined to that thread.
 */
public final class ServerEndpoint implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerEndpoint.class);

    /** How long a tick reads before it runs, however much is still waiting. */
    private static final long READ_BUDGET_NANOS = 5_000_000;

    private static final int MAX_WAITING_TASKS = 4096;

    private final SocketDriver transport;
    private final Thread thread;
    private final CompletableFuture<PolledSocket> opened = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final BlockingQueue<Runnable> tasks = new ArrayBlockingQueue<>(MAX_WAITING_TASKS);

    private volatile @Nullable DutyCycle core;
    private volatile boolean closing;
    private long readNanos;

    private ServerEndpoint(InetSocketAddress address, SocketDriver transport, int socketBufferBytes) {
        this.transport = transport;
        thread = new FastThreadLocalThread(() -> run(address, socketBufferBytes), "backblast-tick");
        thread.setDaemon(true);
    }

    /**
     * Opens the socket. What arrives before {@link #start} waits in the kernel's buffer.
     *
     * @throws IOException with one line that names the cause
     */
    public static ServerEndpoint bind(InetSocketAddress address, SocketDriver transport, int socketBufferBytes)
            throws IOException {
        ServerEndpoint endpoint = new ServerEndpoint(address, transport.resolve(), socketBufferBytes);
        endpoint.thread.start();
        try {
            Sockets.await(endpoint.opened);
        } catch (IOException e) {
            endpoint.close();
            throw e;
        }
        return endpoint;
    }

    public InetSocketAddress localAddress() {
        return opened.join().localAddress();
    }

    /** The transport in use, never {@link SocketDriver#AUTO}. */
    public SocketDriver transport() {
        return transport;
    }

    /** Less than was asked for when the kernel has capped it. */
    public int grantedReceiveBufferBytes() {
        return opened.join().grantedBytes();
    }

    /** For the core, and for tasks on the {@link #executor}. */
    public DatagramSink sink() {
        return opened.join().batch();
    }

    /** Starts ticking, on the clock of {@link System#nanoTime}. */
    public void start(DutyCycle dutyCycle) {
        core = dutyCycle;
        LockSupport.unpark(thread);
    }

    /**
     * Runs tasks on the tick thread between ticks, and flushes what they send. Every task that it accepts is run. It
     * throws {@link RejectedExecutionException} once closed, and while 4,096 tasks are waiting.
     */
    public Executor executor() {
        return this::submit;
    }

    /** Completes when the thread has ended: exceptionally if the core threw or the socket died. */
    public CompletableFuture<Void> closed() {
        return closed;
    }

    public Thread thread() {
        return thread;
    }

    /** Has the thread run the waiting tasks, send what they wrote, free the port and stop the core. It does not wait. */
    public void stop() {
        stopAcceptingTasks();
        LockSupport.unpark(thread);
    }

    /** As {@link #stop}, but other threads wait for the end. */
    @Override
    public void close() {
        stop();
        if (!Thread.currentThread().equals(thread)) {
            closed.exceptionally(reportedByClosed -> null).join();
        }
    }

    private synchronized void submit(Runnable task) {
        if (closing || !tasks.offer(task)) {
            throw new RejectedExecutionException(closing ? "the server has stopped" : "the tick thread is too busy");
        }
        LockSupport.unpark(thread);
    }

    private synchronized void stopAcceptingTasks() {
        closing = true;
    }

    private void run(InetSocketAddress address, int socketBufferBytes) {
        try {
            PolledSocket socket = new PolledSocket(address, transport, socketBufferBytes);
            opened.complete(socket);
            try {
                while (!closing) {
                    turn(socket);
                }
            } finally {
                stopAcceptingTasks();
                runTasks();
                socket.close();
                Optional.ofNullable(core).ifPresent(DutyCycle::stop);
            }
            closed.complete(null);
        } catch (Throwable e) {
            opened.completeExceptionally(e);
            closed.completeExceptionally(e);
        }
    }

    /** Ticks, drains early or sleeps, whichever is due, and then runs the waiting tasks. */
    private void turn(PolledSocket socket) throws Throwable {
        DutyCycle cycle = core;
        if (cycle == null) {
            runTasks();
            socket.batch().flush();
            LockSupport.parkNanos(READ_BUDGET_NANOS);
            return;
        }
        long nowNanos = System.nanoTime();
        long tickNanos = cycle.nextTickNanos();
        if (nowNanos - tickNanos >= 0) {
            socket.drain(cycle, nowNanos, nowNanos + READ_BUDGET_NANOS);
            cycle.advance(nowNanos);
            socket.batch().flush();
            cycle.cycleFinished(nowNanos - tickNanos, System.nanoTime() - nowNanos, readNanos);
            readNanos = 0;
        } else if (nowNanos - socket.nextDrainNanos() >= 0) {
            socket.drain(cycle, nowNanos, tickNanos);
            readNanos += System.nanoTime() - nowNanos;
        } else if (tasks.isEmpty() && !Thread.interrupted()) { // A game's rules may have left the flag set.
            LockSupport.parkNanos(Math.min(tickNanos - nowNanos, socket.nextDrainNanos() - nowNanos));
        }
        runTasks();
        socket.batch().flush();
    }

    /** Only those already waiting, so that a task which submits another cannot hold up the ticks. */
    private void runTasks() {
        for (int waiting = tasks.size(); waiting > 0; waiting--) {
            try {
                tasks.remove().run();
            } catch (Exception e) {
                LOG.error("A task on the tick thread failed", e);
            }
        }
    }
}
