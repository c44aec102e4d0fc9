package dev.backblast.internal.link;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The narrowest part of a link, which sends one packet at a time, and the drop-tail queue in front of it. */
final class Bottleneck {
    private record Queued(int bytes, long leavesNanos) {}

    /** Bounded by the spec's {@code queue} in bytes, and by {@link Link#MAX_IN_FLIGHT} packets. */
    private final ArrayDeque<Queued> queue = new ArrayDeque<>();

    private final Stalls stalls;
    private final TracePosition position;
    private long queuedBytes;

    private @Nullable SlotTrace slots;
    private long slot;
    private int slotBytesUsed;

    Bottleneck(Stalls stalls, TracePosition position) {
        this.position = position;
        this.stalls = stalls;
    }

    /** Queues a datagram. Returns when its last byte has left, or {@link Link#NEVER} when there is no room. */
    long pass(LinkSpec spec, int payloadBytes, long nowNanos) {
        while (!queue.isEmpty() && queue.getFirst().leavesNanos() <= nowNanos) {
            queuedBytes -= queue.removeFirst().bytes();
        }
        int bytes = payloadBytes + Link.HEADER_BYTES;
        // An idle link takes any packet, or a small queue would never let a handshake through.
        if (!queue.isEmpty() && (queuedBytes + bytes > spec.queueBytes || queue.size() >= Link.MAX_IN_FLIGHT)) {
            return Link.NEVER;
        }
        long leavesNanos = spec.trace instanceof SlotTrace trace
                ? fillSlots(trace, bytes, nowNanos)
                : stalls.finish(freeNanos(nowNanos), Math.round(bytes * 8e9 / spec.bitsPerSecond));
        queue.add(new Queued(bytes, leavesNanos));
        queuedBytes += bytes;
        return leavesNanos;
    }

    /** When all that is queued now will have left. */
    long freeNanos(long nowNanos) {
        return queue.isEmpty() ? nowNanos : Math.max(nowNanos, queue.getLast().leavesNanos());
    }

    /** As in Mahimahi, packets share a slot or span several, and a slot that finds nothing to send is wasted. */
    private long fillSlots(SlotTrace trace, int bytes, long nowNanos) {
        long startNanos = position.startNanos(trace, nowNanos);
        long nanos = freeNanos(nowNanos);
        int bytesLeft = bytes;
        while (bytesLeft > 0) {
            if (!trace.equals(slots) || startNanos + trace.timeNanos(slot) < nanos) {
                slots = trace;
                slot = trace.slotFrom(nanos - startNanos);
                slotBytesUsed = 0;
            }
            long slotNanos = startNanos + trace.timeNanos(slot);
            nanos = stalls.after(slotNanos);
            if (nanos == slotNanos) {
                int sent = Math.min(bytesLeft, SlotTrace.SLOT_BYTES - slotBytesUsed);
                bytesLeft -= sent;
                slotBytesUsed = (slotBytesUsed + sent) % SlotTrace.SLOT_BYTES;
                slot += slotBytesUsed == 0 ? 1 : 0;
            }
        }
        return nanos;
    }
}
