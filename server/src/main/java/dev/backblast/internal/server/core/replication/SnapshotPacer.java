package dev.backblast.internal.server.core.replication;

/**
 * Sends fewer snapshots down a link that cannot carry them all. It goes by acknowledgements alone.
 *
 * <p>Loss and jitter say nothing of a link's capacity, so only two things slow it. One is silence: the longer nothing is
 * acknowledged, the further apart the snapshots go. The other is a round trip that has swollen:
 *
 * <pre>
 *            swollen                  stopped falling
 * FULL_RATE ---------&gt; DRAINING &lt;======================&gt; PROBING ---------------&gt; FULL_RATE
 *                      below what is     swollen again    from just below that    nothing was left out
 *                      being delivered                    rate, upward
 * </pre>
 *
 * <p>If draining shortens nothing, there was no queue but a longer route, and the full rate returns at once.
 */
final class SnapshotPacer {
    /** Stalls and runs of loss up to this long, beyond what is usual for the link, are not silence. */
    private static final double PATIENCE_SECONDS = 0.5;

    private static final double LONGEST_GAP_SECONDS = 0.5;

    /** The bytes that may be in flight before the link has delivered any. Each byte delivered allows one more. */
    private static final int FIRST_WINDOW_BYTES = 3000;

    private static final double BEYOND_WINDOW_GAP_SECONDS = 0.2;

    /** The queue that ends the full rate on a link without jitter. Half of it ends probing. */
    private static final double SWOLLEN_SECONDS = 0.1;

    /** How long draining goes on without the round trip falling. */
    private static final double DRAIN_PATIENCE_SECONDS = 0.4;

    private static final double MIN_DRAINING_SHARE = 0.4;
    private static final double MAX_DRAINING_SHARE = 0.8;
    private static final double PROBING_GROWTH_PER_SECOND = 0.15;

    /** Probing that meets no queue for this long started far too low, and doubles its growth each second from then. */
    private static final double CAREFUL_PROBING_SECONDS = 2;

    private static final double CLEAR_SECONDS = 2;

    /** How much unused time a snapshot may make up for, since snapshots can leave only on the room's ticks. */
    private static final double CREDIT_SECONDS = 0.05;

    private enum State {
        FULL_RATE,
        DRAINING,
        PROBING
    }

    private final DeliveryGauge link = new DeliveryGauge();
    private State state = State.FULL_RATE;

    /** The round trip with no queue. */
    private double normal = Double.POSITIVE_INFINITY;

    private double capacity;
    private double leastCapacity;
    private double bytesPerSecond = Double.POSITIVE_INFINITY;
    private double nextSeconds;
    private double skippedSeconds;
    private double probingSince;

    // While draining: since when, the highest and lowest round trips since then, and when the lowest was sent.
    private double drainingSince;
    private double highest;
    private double lowest;
    private double lowestSeconds;

    DeliveryGauge link() {
        return link;
    }

    /** The round trip when no queue or stall swells it. */
    double normalRoundTrip() {
        return Math.min(normal, link.roundTrip());
    }

    /** Whether to send the snapshot that is due now. Times are in seconds from the start. */
    boolean allows(double now) {
        DeliveryGauge.Period period = link.closePeriod(state == State.FULL_RATE);
        if (period != null) {
            review(period, now);
        }
        double gap = Math.min(LONGEST_GAP_SECONDS, (link.unusualSilence(now, normal) - PATIENCE_SECONDS) / 2);
        if (link.bytesInFlight() > FIRST_WINDOW_BYTES + link.bytesDelivered()) {
            gap = Math.max(gap, BEYOND_WINDOW_GAP_SECONDS);
        }
        skippedSeconds = now < nextSeconds ? now : skippedSeconds;
        return now >= nextSeconds && now - link.lastSentSeconds() >= gap;
    }

    /** Returns the bytes sent in all. */
    long sent(double now, int bytes) {
        nextSeconds =
                Math.max(nextSeconds, now - CREDIT_SECONDS) + Math.min(2 * LONGEST_GAP_SECONDS, bytes / bytesPerSecond);
        return link.sent(now, bytes);
    }

    private void review(DeliveryGauge.Period period, double now) {
        normal = Math.min(normal, link.roundTrip());
        double queue = period.shortest() - normal;
        double swollen = SWOLLEN_SECONDS + link.chanceSwelling();
        if (state == State.DRAINING) {
            followDraining(period, now);
        } else if (queue > (state == State.FULL_RATE ? swollen : swollen / 2)) {
            startDraining(period, now);
        } else if (state == State.PROBING && now - skippedSeconds < CLEAR_SECONDS) {
            double boldness = Math.pow(2, Math.max(0, now - probingSince - CAREFUL_PROBING_SECONDS));
            bytesPerSecond *= 1 + Math.min(1, PROBING_GROWTH_PER_SECOND * boldness) * period.seconds();
        } else {
            state = State.FULL_RATE;
            bytesPerSecond = Double.POSITIVE_INFINITY;
        }
    }

    private void startDraining(DeliveryGauge.Period period, double now) {
        // A queue on the uplink swells the round trip however little is sent, and must not talk the rate down to
        // nothing.
        leastCapacity = state == State.DRAINING ? leastCapacity : period.bytesPerSecond() / 2;
        state = State.DRAINING;
        drainingSince = now;
        capacity = Math.max(leastCapacity, period.bytesPerSecond());
        highest = period.shortest();
        lowest = Double.POSITIVE_INFINITY;
        drain(period);
    }

    private void followDraining(DeliveryGauge.Period period, double now) {
        double noise = SWOLLEN_SECONDS / 4 + link.chanceSwelling() / 4;
        highest = Math.max(highest, period.shortest());
        if (period.firstSentSeconds() < drainingSince) {
            // These left before the cut, so they still show what the link can do.
            capacity = Math.max(leastCapacity, period.bytesPerSecond());
        } else if (period.shortest() < lowest - noise) {
            capacity = Math.max(capacity, period.bytesPerSecond());
            lowest = period.shortest();
            lowestSeconds = period.firstSentSeconds();
        } else if (period.shortest() > lowest + SWOLLEN_SECONDS + noise || period.overflowed()) {
            startDraining(period, now);
        } else if (period.firstSentSeconds() - lowestSeconds >= DRAIN_PATIENCE_SECONDS) {
            boolean wasQueue = highest - period.shortest() > noise && link.jitter() < SWOLLEN_SECONDS;
            state = wasQueue ? State.PROBING : State.FULL_RATE;
            bytesPerSecond = wasQueue ? 0.9 * capacity : Double.POSITIVE_INFINITY;
            normal = link.settleAt(period.shortest());
            probingSince = now;
            return;
        }
        drain(period);
    }

    private void drain(DeliveryGauge.Period period) {
        double share = 1 - (period.shortest() - normal);
        bytesPerSecond = capacity * Math.max(MIN_DRAINING_SHARE, Math.min(MAX_DRAINING_SHARE, share));
    }
}
