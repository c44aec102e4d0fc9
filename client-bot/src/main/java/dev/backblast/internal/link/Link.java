package dev.backblast.internal.link;

import dev.backblast.internal.io.DatagramHandler;
import java.net.InetSocketAddress;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One direction of one bot's link. It has no clock or socket, and one thread owns it. A seed decides all it does. */
public final class Link {
    /** Packets beyond this many in flight are dropped, as by a router with a full queue. */
    static final int MAX_IN_FLIGHT = 8192;

    /** How long a reordered packet waits for another to overtake it. */
    private static final long OVERTAKE_NANOS = 200_000_000L;

    private static final long NEVER = Long.MAX_VALUE;

    private final SplittableRandom random;
    /** Apart from the rest, so that a seed stalls at the same times whatever the traffic. */
    private final SplittableRandom stallRandom;

    private final TracePosition tracePosition;
    private LinkSpec spec;
    private Losses losses;
    // Packets are linked to each other. With thousands of links, each object that a collection adds is a cache miss.
    private @Nullable Packet first;
    private @Nullable Packet last;
    private @Nullable Packet spare;
    private int inFlight;

    private @Nullable Packet waitingToBeOvertaken;
    private long lastDueNanos = Long.MIN_VALUE;
    private long stallStartNanos = NEVER;
    private long runStartNanos = NEVER;

    public Link(LinkSpec spec, long seed) {
        this(spec, new SplittableRandom(seed), null);
    }

    private Link(LinkSpec spec, SplittableRandom random, @Nullable TracePosition shared) {
        this.spec = spec;
        this.random = random;
        stallRandom = new SplittableRandom(random.nextLong());
        tracePosition = shared != null ? shared : new TracePosition(random.nextDouble());
        losses = new Losses(spec, random);
    }

    /** The same bot's other direction. It has its own luck, but the same place in a trace, whose gaps hit both ways. */
    public Link reverse(LinkSpec reverseSpec) {
        return new Link(reverseSpec, new SplittableRandom(random.nextLong()), tracePosition);
    }

    /** Applies to the packets sent from now on. */
    public void change(LinkSpec newSpec) {
        spec = newSpec;
        losses = new Losses(newSpec, random);
        stallStartNanos = NEVER;
    }

    /** Sets the time from which an outage counts. There is none before this is called. */
    public void startRun(long nowNanos) {
        runStartNanos = nowNanos;
    }

    /** Copies the first {@code length} bytes of {@code data}, and decides their fate. */
    public void send(InetSocketAddress peer, byte[] data, int length, long nowNanos) {
        long tracedNanos = spec.trace == null ? 0 : tracePosition.delayNanos(spec.trace, nowNanos);
        if ((spec.loss > 0 && losses.takes(nowNanos))
                || tracedNanos == Trace.LOST
                || isOut(nowNanos)
                || inFlight >= MAX_IN_FLIGHT) {
            return;
        }
        long jitterNanos = spec.jitterNanos == 0 ? 0 : (long) (random.nextDouble() * spec.jitterNanos);
        long dueNanos = afterStall(Math.max(lastDueNanos, nowNanos + spec.delayNanos + tracedNanos + jitterNanos));
        lastDueNanos = dueNanos;

        // The packet that overtakes cannot be chosen, so the others are chosen a little more often.
        if (waitingToBeOvertaken == null && chance(spec.reorder / (1 - spec.reorder))) {
            waitingToBeOvertaken = copy(peer, data, length, dueNanos + OVERTAKE_NANOS);
        } else {
            if (waitingToBeOvertaken != null && waitingToBeOvertaken.dueNanos < dueNanos) {
                release(waitingToBeOvertaken.dueNanos);
            }
            enqueue(copy(peer, data, length, dueNanos));
            release(dueNanos);
        }
        if (chance(spec.duplicate)) {
            enqueue(copy(peer, data, length, dueNanos));
        }
    }

    /** Hands over every packet that is due, with its peer as the sender. */
    public void deliver(long nowNanos, DatagramHandler handler) {
        while (nextDueNanos() <= nowNanos) {
            Packet packet = first;
            if (packet == null) {
                if (waitingToBeOvertaken == null) {
                    return;
                }
                release(nowNanos);
            } else {
                first = packet.next;
                inFlight--;
                handler.receive(packet.peer, packet.data, packet.length, nowNanos);
                packet.next = spare;
                spare = packet;
            }
        }
    }

    /** When {@link #deliver} next has a packet, or {@link Long#MAX_VALUE} when none is in flight. */
    public long nextDueNanos() {
        Packet next = first == null ? waitingToBeOvertaken : first;
        return next == null ? NEVER : next.dueNanos;
    }

    private void enqueue(Packet packet) {
        if (first == null || last == null) {
            first = packet;
        } else {
            last.next = packet;
        }
        last = packet;
        inFlight++;
    }

    private void release(long dueNanos) {
        if (waitingToBeOvertaken != null) {
            waitingToBeOvertaken.dueNanos = dueNanos;
            enqueue(waitingToBeOvertaken);
            waitingToBeOvertaken = null;
        }
    }

    private boolean chance(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    private boolean isOut(long nowNanos) {
        if (spec.outage == null || runStartNanos == NEVER) {
            return false;
        }
        long sinceStart = nowNanos - runStartNanos - spec.outage.timeNanos();
        return sinceStart >= 0 && sinceStart < spec.outage.lengthNanos();
    }

    private long afterStall(long dueNanos) {
        LinkSpec.Span stall = spec.stall;
        if (stall == null) {
            return dueNanos;
        }
        if (stallStartNanos == NEVER) {
            stallStartNanos = dueNanos + stallPeriod(stall);
        }
        while (dueNanos > stallStartNanos + stall.lengthNanos()) {
            stallStartNanos += stallPeriod(stall);
        }
        return dueNanos >= stallStartNanos ? stallStartNanos + stall.lengthNanos() : dueNanos;
    }

    private long stallPeriod(LinkSpec.Span stall) {
        return (long) (stall.timeNanos() * (0.5 + stallRandom.nextDouble()));
    }

    private Packet copy(InetSocketAddress peer, byte[] data, int length, long dueNanos) {
        Packet packet = spare == null ? new Packet(peer) : spare;
        spare = packet.next;
        packet.next = null;
        if (packet.data.length < length) {
            packet.data = new byte[length + length / 4];
        }
        System.arraycopy(data, 0, packet.data, 0, length);
        packet.peer = peer;
        packet.length = length;
        packet.dueNanos = dueNanos;
        return packet;
    }

    private static final class Packet {
        InetSocketAddress peer;
        byte[] data = {};
        int length;
        long dueNanos;

        @Nullable
        Packet next;

        Packet(InetSocketAddress peer) {
            this.peer = peer;
        }
    }

    /** Where a bot is in a trace: at a seeded offset when its first packet leaves. */
    private static final class TracePosition {
        private final double offset;
        private long originNanos = NEVER;

        TracePosition(double offset) {
            this.offset = offset;
        }

        long delayNanos(Trace trace, long nowNanos) {
            originNanos = originNanos == NEVER ? nowNanos : originNanos;
            return trace.delayNanos(offset, nowNanos - originNanos);
        }
    }
}
