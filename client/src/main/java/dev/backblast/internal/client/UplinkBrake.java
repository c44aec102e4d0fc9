package dev.backblast.internal.client;

/**
 * Says how many packets of inputs to send each second. Each repeats all that is unacknowledged, so a queue on the uplink
 * makes them longer, which makes the queue longer. On a thin link that would never end, so fewer are sent until the
 * queue has gone. Only the delay on the way up counts: loss, stalls and a slow downlink do not.
 */
final class UplinkBrake {
    private static final int BRAKED_RATE = 15;
    private static final double SWOLLEN_SECONDS = 0.3;
    /** A longer route adds its delay in one step, while a queue goes on growing by this much and more. */
    private static final double GROWTH_SECONDS = 0.1;

    private static final double DRAINED_SECONDS = 0.05;

    /** Braking that shortens nothing for this long has met a longer route, and no queue. */
    private static final double PATIENCE_SECONDS = 0.4;

    /** How fast the usual delay may rise, which outruns a drifting clock. */
    private static final double CREEP = 0.02;

    private final int fullRate;
    private final int brakedRate;
    private double usualDelay = Double.POSITIVE_INFINITY;
    private double lastSentSeconds;
    private boolean braking;
    private double leastSwollen = Double.POSITIVE_INFINITY;

    // While braking: the shortest delay since it began, and when that packet was sent.
    private double shortest;
    private double shortestSentSeconds;

    UplinkBrake(int wantedRate, int tickRate, int inputsPerPacket) {
        int slowestRate = (tickRate - 1) / inputsPerPacket + 1; // At which the rings still meet.
        fullRate = Math.max(slowestRate, Math.min(wantedRate, tickRate));
        brakedRate = Math.max(slowestRate, Math.min(fullRate, BRAKED_RATE));
    }

    int packetsPerSecond() {
        return braking ? brakedRate : fullRate;
    }

    /** A packet has arrived. It was read by the server's clock, so only changes of its delay mean anything. */
    void delivered(double sentSeconds, double readSeconds, double nowSeconds) {
        double delay = readSeconds - sentSeconds;
        usualDelay = Math.min(delay, usualDelay + CREEP * (sentSeconds - lastSentSeconds));
        lastSentSeconds = sentSeconds;
        if (!braking) {
            leastSwollen =
                    delay - usualDelay > SWOLLEN_SECONDS ? Math.min(leastSwollen, delay) : Double.POSITIVE_INFINITY;
            braking = delay - leastSwollen > GROWTH_SECONDS;
            shortest = Double.POSITIVE_INFINITY;
            shortestSentSeconds = nowSeconds;
        } else if (delay - usualDelay < DRAINED_SECONDS) {
            braking = false;
        } else if (sentSeconds >= shortestSentSeconds && delay < shortest - DRAINED_SECONDS) {
            shortest = delay;
            shortestSentSeconds = sentSeconds;
        } else if (sentSeconds - shortestSentSeconds > PATIENCE_SECONDS) {
            braking = false;
            usualDelay = delay;
        }
    }
}
