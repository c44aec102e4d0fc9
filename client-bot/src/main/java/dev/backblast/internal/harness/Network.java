package dev.backblast.internal.harness;

import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.ServerAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams between nodes, and wakes each node when it is due. One thread runs the nodes, and other threads
 * reach them only through {@link #submit}.
 */
public abstract sealed class Network implements AutoCloseable permits VirtualNetwork, UdpNetwork {
    static final long NEVER = Long.MAX_VALUE;

    private final PriorityQueue<Port> agenda = new PriorityQueue<>((a, b) ->
            a.wakeNanos != b.wakeNanos ? Long.compare(a.wakeNanos, b.wakeNanos) : Long.compare(a.order, b.order));
    private long opened;

    public abstract long nowNanos();

    /** Lets the nodes run until a time, and throws whatever one of them threw. */
    public abstract void runUntil(long endNanos);

    /** Runs a task on the nodes' thread. */
    public abstract <T> CompletableFuture<T> submit(Supplier<T> task);

    /**
     * Opens a port with an address of its own, from which to reach the servers of a token.
     *
     * @throws UncheckedIOException with one line that names the cause and the remedy
     */
    public abstract Port open(List<ServerAddress> servers);

    /** As {@link #open(List)}, by a way of the caller's choice. In virtual time all ways are alike. */
    public Port open(Ticket ticket, Via via) {
        return open(ticket.token().servers());
    }

    /** Whether another client may start to connect that way now. */
    public boolean mayDial(Via via) {
        return true;
    }

    @Override
    public void close() {}

    /** Runs a task on the nodes' thread, and waits for its answer. */
    public final <T> T ask(Supplier<T> task) {
        return await(submit(task));
    }

    public final void call(Runnable task) {
        ask(() -> {
            task.run();
            return true;
        });
    }

    /** Waits for another thread's answer, and throws what that thread threw. */
    public static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    final long nextWakeNanos() {
        Port next = agenda.peek();
        return next == null ? NEVER : next.wakeNanos;
    }

    /** How many nodes have a time to wake. */
    final int nodesDue() {
        return agenda.size();
    }

    /** Wakes the node that has been due for longest. */
    final void wakeNext(long nowNanos) {
        Port port = agenda.remove();
        port.wakeNanos = NEVER;
        try {
            Objects.requireNonNull(port.node).advance(nowNanos);
        } finally {
            port.schedule();
        }
    }

    /** Hears that a node may now be due sooner than any was. */
    void agendaChanged() {}

    /** A place on the network, and the sink of the node that is attached to it. For the nodes' thread only. */
    public abstract class Port implements DatagramSink {
        private final long order = opened++;
        private @Nullable Node node;
        private long wakeNanos = NEVER;

        /** Puts a node here, in place of any other. */
        public final void attach(Node attached) {
            node = attached;
            reschedule();
        }

        /** Call this after changing, from outside, when the node is next due. */
        public final void reschedule() {
            schedule();
            agendaChanged();
        }

        /** Moves to a fresh address, as a NAT may move a client. */
        public abstract void rebind();

        /** Why nothing that is sent here leaves, if that is known. */
        public Optional<String> trouble() {
            return Optional.empty();
        }

        public void close() {
            node = null;
            schedule();
        }

        final void deliver(SocketAddress from, byte[] data, int length, long nowNanos) {
            if (node != null) {
                node.receive(from, data, length, nowNanos);
            }
        }

        /** A port is on the agenda, once, exactly while it has a time to wake. */
        private void schedule() {
            if (wakeNanos != NEVER) {
                agenda.remove(this);
            }
            wakeNanos = node == null ? NEVER : node.nextWakeNanos();
            if (wakeNanos != NEVER) {
                agenda.add(this);
            }
        }
    }
}
