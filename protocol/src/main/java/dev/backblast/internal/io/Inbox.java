package dev.backblast.internal.io;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * The datagrams that wait between a client's socket and its game's thread. Those that are empty or come from a stranger
 * wait apart, so that a burst of junk pushes out nothing that a server of the token sent.
 */
public final class Inbox implements DatagramHandler {
    /** Several seconds of snapshots. If the game stops updating for longer, the oldest are dropped. */
    static final int MAX_WAITING = 256;

    private final List<InetSocketAddress> servers;
    private final BlockingQueue<Datagram> expected = new ArrayBlockingQueue<>(MAX_WAITING);

    /** These are still read, because a server bound to a wildcard may answer from another of its addresses. */
    private final BlockingQueue<Datagram> doubtful = new ArrayBlockingQueue<>(MAX_WAITING);

    public Inbox(List<InetSocketAddress> servers) {
        this.servers = List.copyOf(servers);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
        BlockingQueue<Datagram> queue = length > 0 && servers.contains(from) ? expected : doubtful;
        Datagram arrival = new Datagram(from, data, length);
        while (!queue.offer(arrival)) {
            queue.poll();
        }
    }

    /** Hands over only as many as are waiting now, so that a flood cannot keep the game from its frame. */
    public void deliverTo(DatagramHandler handler, long nowNanos) {
        deliver(expected, handler, nowNanos);
        deliver(doubtful, handler, nowNanos);
    }

    private static void deliver(BlockingQueue<Datagram> queue, DatagramHandler handler, long nowNanos) {
        for (int waiting = queue.size(); waiting > 0; waiting--) {
            Datagram arrival = queue.poll();
            if (arrival != null) {
                arrival.deliverTo(handler, nowNanos);
            }
        }
    }
}
