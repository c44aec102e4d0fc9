package dev.backblast.internal.link;

import dev.backblast.internal.io.DatagramHandler;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The packets in flight, in the order of their arrival. Its link bounds it by {@link Link#MAX_IN_FLIGHT}. */
final class DelayLine {
    /** How long a reordered packet waits for another to overtake it. */
    private static final long OVERTAKE_NANOS = 200_000_000L;

    @SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
    private record Packet(SocketAddress peer, byte[] data, long dueNanos) {}

    private final ArrayDeque<Packet> packets = new ArrayDeque<>();
    private @Nullable Packet heldBack;

    /** Adds a packet, which overtakes the one that is held back unless that has tired of waiting by then. */
    void add(SocketAddress peer, byte[] data, long dueNanos) {
        if (heldBack != null && heldBack.dueNanos() < dueNanos) {
            release(heldBack.dueNanos());
        }
        packets.add(new Packet(peer, data, dueNanos));
        release(dueNanos);
    }

    /** Adds a second copy, which does not count as overtaking the first. */
    void addDuplicate(SocketAddress peer, byte[] data, long dueNanos) {
        packets.add(new Packet(peer, data, dueNanos));
    }

    /** Adds a packet that will arrive just after the next one. Only one is held back at a time. */
    void holdBack(SocketAddress peer, byte[] data, long dueNanos) {
        heldBack = new Packet(peer, data, dueNanos + OVERTAKE_NANOS);
    }

    boolean isHoldingBack() {
        return heldBack != null;
    }

    int size() {
        return packets.size();
    }

    long nextDueNanos() {
        Packet next = packets.isEmpty() ? heldBack : packets.peek();
        return next == null ? Link.NEVER : next.dueNanos();
    }

    void deliver(long nowNanos, DatagramHandler handler) {
        while (nextDueNanos() <= nowNanos) {
            if (packets.isEmpty()) {
                release(nowNanos);
            }
            Packet packet = packets.poll();
            if (packet == null) {
                return;
            }
            handler.receive(packet.peer(), packet.data(), packet.data().length, nowNanos);
        }
    }

    private void release(long dueNanos) {
        if (heldBack != null) {
            packets.add(new Packet(heldBack.peer(), heldBack.data(), dueNanos));
            heldBack = null;
        }
    }
}
