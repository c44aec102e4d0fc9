package dev.backblast.internal.client;

/**
 * Says how many packets of inputs to send each second. Each repeats all that is unacknowledged, so fewer lose nothing, and
 * a queue on the uplink makes them longer, which makes the queue longer. Only the delay on the way up counts: loss,
 * stalls and a slow downlink do not. Times are in seconds.
 *
 * <pre>
 *            swollen and growing               drained
 * full rate --------------------&gt; draining &lt;===========&gt; holding ----------------&gt; full rate
 *                                 half of what   swollen   most of it, and     nothing is left out
 *                                 is delivered   again     ever more
 * </pre>
 */
final class UplinkBrake {
    private static final int LEAST_RATE = 4;

    private static final double SWOLLEN_SECONDS = 0.3;

    /** A longer route adds its delay in one step, while a queue goes on growing by this much and more. */
    private static final double GROWTH_SECONDS = 0.1;

    private static final double DRAINED_SECONDS = 0.05;
    private static final int STEADY_RISES = 4;

    /** How many times its mean a link's jitter may reach by chance. */
    private static final double CHANCE = 4;

    /** Draining that changes nothing for this long has met a longer route, and no queue. */
    private static final double PATIENCE_SECONDS = 0.6;

    /** How fast the usual delay may rise, which outruns a drifting clock. */
    private static final double CREEP = 0.02;

    private static final double DRAINING_SHARE = 0.5;
    private static final double HOLDING_SHARE = 0.75;

    /** The holding rate has doubled after so long, having grown slowly at first. */
    private static final double DOUBLING_SECONDS = 12;

    private final int fullRate;
    private final int leastRate;

    private int rate;
    private double packetBytes;
    private double usualDelay = Double.POSITIVE_INFINITY;
    private double lastDelay;
    private double lastSent;
    private double jitter;
    private int rises;

    // Of the queue that stands: its least delay that counted as swollen, when it began, and the bytes before it.
    private double leastSwollen = Double.POSITIVE_INFINITY;
    private double queueSince;
    private long bytesBeforeQueue;

    /** The bytes a second that the link delivered while its queue stood. */
    private double capacity = Double.POSITIVE_INFINITY;

    private boolean draining;
    private double drainedAt;

    // While draining: the delay when it last moved, and when that packet was sent.
    private double level;
    private double levelSent;

    UplinkBrake(int wantedRate, int tickRate, int inputsPerPacket) {
        int slowestRate = (tickRate - 1) / inputsPerPacket + 1; // At which the rings still meet.
        fullRate = Math.max(slowestRate, Math.min(wantedRate, tickRate));
        leastRate = Math.min(fullRate, Math.max(slowestRate, LEAST_RATE));
        rate = fullRate;
    }

    int packetsPerSecond() {
        return rate;
    }

    void sent(int bytes) {
        packetBytes += 0.3 * (bytes - packetBytes);
    }

    /**
     * A packet has arrived. It was read by the server's clock, so only changes of its delay mean anything.
     *
     * @param bytesInAll what had been sent up to and with it
     */
    void delivered(double sent, long bytesInAll, double read, double now) {
        double delay = read - sent;
        usualDelay = Math.min(delay, usualDelay + CREEP * (sent - lastSent));
        // A link that was idle or stalled has not shown what it can do.
        if (Math.min(delay, lastDelay) - usualDelay < DRAINED_SECONDS || delay - lastDelay > SWOLLEN_SECONDS) {
            queueSince = read;
            bytesBeforeQueue = bytesInAll;
        }
        double delivery = (bytesInAll - bytesBeforeQueue) / (read - queueSince);
        if (draining) {
            followDraining(sent, delay, delivery, now);
        } else {
            watch(delay, delivery, now);
        }
        lastSent = sent;
        lastDelay = delay;
        double held = Math.max(0, sent - drainedAt) / DOUBLING_SECONDS;
        double share = draining ? DRAINING_SHARE : HOLDING_SHARE * (1 + held * held * held);
        rate = (int) Math.max(leastRate, Math.min(fullRate, share * capacity / packetBytes));
        capacity = rate == fullRate && !draining ? Double.POSITIVE_INFINITY : capacity;
    }

    private void watch(double delay, double delivery, double now) {
        // A filling queue only adds delay, so jitter is measured by the falls.
        jitter += 0.05 * (Math.min(GROWTH_SECONDS, 2 * Math.max(0, lastDelay - delay)) - jitter);
        rises = delay > lastDelay ? rises + 1 : 0;
        // A link that is known to be thin needs less proof, and so does a delay that only rises.
        double proof = rate == fullRate && rises < STEADY_RISES ? 1 : Math.min(1, noise() / SWOLLEN_SECONDS);
        boolean swollen = delay - usualDelay > proof * SWOLLEN_SECONDS;
        leastSwollen = swollen ? Math.min(leastSwollen, delay) : Double.POSITIVE_INFINITY;
        if (delay - leastSwollen > proof * GROWTH_SECONDS && Double.isFinite(delivery)) {
            draining = true;
            capacity = delivery;
            leastSwollen = Double.POSITIVE_INFINITY;
            level = delay;
            levelSent = now;
        }
    }

    private void followDraining(double sent, double delay, double delivery, double now) {
        drainedAt = now;
        if (delay - usualDelay < DRAINED_SECONDS) {
            draining = false;
        } else if (Math.abs(delay - level) > noise()) {
            capacity = delay > level && delivery < capacity ? delivery : capacity;
            level = delay;
            levelSent = Math.max(levelSent, sent);
        } else if (sent - levelSent > PATIENCE_SECONDS) {
            draining = false;
            usualDelay = delay;
        }
    }

    private double noise() {
        return DRAINED_SECONDS + CHANCE * jitter;
    }
}
