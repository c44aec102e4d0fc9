package dev.backblast.internal.virtual;

import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.Node;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the sockets, threads and clock of a run: time jumps to whichever node is next due. Datagrams cross at
 * once, since each bot's link supplies the delay. The same calls always give the same run.
 */
public final class VirtualNetwork {
    private final Map<InetSocketAddress, Port> ports = new HashMap<>();
    private final PriorityQueue<Port> agenda = new PriorityQueue<>(
            Comparator.<Port>comparingLong(port -> port.wakeNanos).thenComparingLong(port -> port.order));
    private long nowNanos;
    private long opened;

    public long nowNanos() {
        return nowNanos;
    }

    /** Opens a port on an address of its own. */
    public Port open() {
        Port port = new Port(opened);
        port.rebind();
        return port;
    }

    /** Runs every node's work up to and including a time. */
    public void runUntil(long endNanos) {
        for (Port port = agenda.peek(); port != null && port.wakeNanos <= endNanos; port = agenda.peek()) {
            agenda.remove();
            nowNanos = Math.max(nowNanos, port.wakeNanos);
            Node node = Objects.requireNonNull(port.node);
            try {
                node.advance(nowNanos);
            } finally {
                port.schedule();
            }
        }
        nowNanos = Math.max(nowNanos, endNanos);
    }

    /** A place on the network: the sink of the node that is attached to it. */
    public final class Port implements DatagramSink {
        private final long order;
        private InetSocketAddress address = new InetSocketAddress(0);
        private @Nullable Node node;
        private long wakeNanos;

        private Port(long order) {
            this.order = order;
        }

        public InetSocketAddress address() {
            return address;
        }

        /** Puts a node here, in place of any other. */
        public void attach(Node attached) {
            node = attached;
            reschedule();
        }

        /** Call this after changing, from outside, when the node is next due. */
        public void reschedule() {
            agenda.remove(this);
            schedule();
        }

        /** Moves to a fresh address, as a NAT may move a client. */
        public void rebind() {
            ports.remove(address);
            long number = opened++;
            byte[] host = {127, (byte) (number >> 16), (byte) (number >> 8), (byte) (number + 1)};
            try {
                address = new InetSocketAddress(InetAddress.getByAddress(host), 40_000 + (int) (number % 20_000));
            } catch (UnknownHostException e) {
                throw new AssertionError("four bytes are an address", e);
            }
            ports.put(address, this);
        }

        public void close() {
            ports.remove(address);
            agenda.remove(this);
            node = null;
        }

        @Override
        public void send(InetSocketAddress to, byte[] data, int length) {
            Port target = ports.get(to);
            if (target != null && target.node != null) {
                target.node.receive(address, data, length, nowNanos);
            }
        }

        private void schedule() {
            wakeNanos = node == null ? Long.MAX_VALUE : node.nextWakeNanos();
            if (wakeNanos != Long.MAX_VALUE) {
                agenda.add(this);
            }
        }
    }
}
