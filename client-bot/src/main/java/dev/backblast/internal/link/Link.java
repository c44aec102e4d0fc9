package dev.backblast.internal.link;

import dev.backblast.internal.io.DatagramHandler;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One direction of one bot's link. It has no clock or socket, and one thread owns it. A seed decides all it does.
 *
 * <p>A packet's fate is settled when it is sent: it passes the {@link Bottleneck}, may be lost, and then waits in the
 * {@link DelayLine} until it is due.
 */
public final class Link {
    /** Packets beyond this many in flight are dropped, as by a router with a full queue. */
    static final int MAX_IN_FLIGHT = 8192;

    /** IPv4 and UDP. */
    static final int HEADER_BYTES = 28;

    static final long NEVER = Long.MAX_VALUE;

    private final SplittableRandom random;
    private final TracePosition tracePosition;
    private final Stalls stalls;
    private final Bottleneck bottleneck;
    private final DelayLine inFlight = new DelayLine();
    private LinkSpec spec;
    private Losses losses;
    private long lastDueNanos = Long.MIN_VALUE;
    private long runStartNanos = NEVER;

    public Link(LinkSpec spec, long seed) {
        this(spec, new SplittableRandom(seed), null);
    }

    private Link(LinkSpec spec, SplittableRandom random, @Nullable TracePosition shared) {
        this.spec = spec;
        this.random = random;
        stalls = new Stalls(spec.stall, random.nextLong());
        tracePosition = shared != null ? shared : new TracePosition(random.nextDouble());
        losses = new Losses(spec, random);
        bottleneck = new Bottleneck(stalls, tracePosition);
    }

    /** The same bot's other direction. It has its own luck, but the same place in a trace, whose gaps hit both ways. */
    public Link reverse(LinkSpec reverseSpec) {
        return new Link(reverseSpec, new SplittableRandom(random.nextLong()), tracePosition);
    }

    /** Applies to the packets sent from now on. Those in the queue keep their times, and new ones wait behind them. */
    public void change(LinkSpec newSpec) {
        spec = newSpec;
        losses = new Losses(newSpec, random);
        stalls.change(newSpec.stall);
    }

    /** Sets the time from which an outage, a ramp and a one-off stall count. There are none before this is called. */
    public void startRun(long nowNanos) {
        runStartNanos = nowNanos;
        stalls.startRun(nowNanos);
    }

    /** Copies the first {@code length} bytes of {@code data}, and decides their fate. */
    public void send(SocketAddress peer, byte[] data, int length, long nowNanos) {
        if (length + HEADER_BYTES > spec.mtuBytes) {
            return;
        }
        long leftNanos = spec.hasBottleneck() ? bottleneck.pass(spec, length, nowNanos) : nowNanos;
        if (leftNanos == NEVER) {
            return;
        }
        long tracedNanos = spec.trace instanceof DelayTrace trace
                ? trace.delayNanos(leftNanos - tracePosition.startNanos(trace, nowNanos))
                : 0;
        if ((spec.loss > 0 && losses.takes(leftNanos))
                || tracedNanos == DelayTrace.LOST
                || isOut(nowNanos)
                || inFlight.size() >= MAX_IN_FLIGHT) {
            return;
        }
        long delayNanos = Math.max(0, spec.delayNanos + tracedNanos + rampNanos(leftNanos));
        long jitterNanos = spec.jitterNanos == 0 ? 0 : (long) (random.nextDouble() * spec.jitterNanos);
        long dueNanos = Math.max(lastDueNanos, leftNanos + delayNanos + jitterNanos);
        lastDueNanos = spec.hasBottleneck() ? dueNanos : stalls.after(dueNanos);

        // The packet that overtakes cannot be chosen, so the others are chosen a little more often.
        if (!inFlight.isHoldingBack() && chance(spec.reorder / (1 - spec.reorder))) {
            inFlight.holdBack(peer, Arrays.copyOf(data, length), lastDueNanos);
        } else {
            inFlight.add(peer, Arrays.copyOf(data, length), lastDueNanos);
        }
        if (chance(spec.duplicate)) {
            inFlight.addDuplicate(peer, Arrays.copyOf(data, length), lastDueNanos);
        }
    }

    /** Hands over every packet that is due, with its peer as the sender. */
    public void deliver(long nowNanos, DatagramHandler handler) {
        inFlight.deliver(nowNanos, handler);
    }

    /** When {@link #deliver} next has a packet, or {@link Long#MAX_VALUE} when none is in flight. */
    public long nextDueNanos() {
        return inFlight.nextDueNanos();
    }

    /** How long a packet sent now would wait for its turn at the bottleneck, if the queue had room for it. */
    public long queueDelayNanos(long nowNanos) {
        long turnNanos = bottleneck.freeNanos(nowNanos);
        return (spec.hasBottleneck() ? stalls.peekAfter(turnNanos) : turnNanos) - nowNanos;
    }

    private boolean chance(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    private boolean isOut(long nowNanos) {
        return spec.outage != null && runStartNanos != NEVER && spec.outage.holds(nowNanos - runStartNanos);
    }

    private long rampNanos(long nowNanos) {
        return spec.ramp == null || runStartNanos == NEVER ? 0 : spec.ramp.addedNanos(nowNanos - runStartNanos);
    }
}
