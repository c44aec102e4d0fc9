package dev.backblast.internal.client;

/**
 * Says how many packets of inputs to send each second. Each repeats all that is unacknowledged, so a queue on the uplink
 * makes them longer, which makes the queue longer. On a thin link that would never end, so fewer are sent until the
 * queue has gone. Only the delay on the way up counts: loss, stalls and a slow downlink do not.
 */
final class UplinkBrake {
    private static final int BRAKED_RATE = 15;
    private static final double SWOLLEN_SECONDS = 0.3;
    private static final double DRAINED_SECONDS = 0.05;

    /** How fast the usual delay may rise. It outruns a drifting clock, and in time accepts a longer route. */
    private static final double CREEP = 0.02;

    private final int fullRate;
    private final int brakedRate;
    private double usualDelay = Double.POSITIVE_INFINITY;
    private double lastSentSeconds;
    private boolean braking;

    UplinkBrake(int wantedRate, int tickRate, int inputsPerPacket) {
        int slowestRate = (tickRate - 1) / inputsPerPacket + 1; // At which the rings still meet.
        fullRate = Math.max(slowestRate, Math.min(wantedRate, tickRate));
        brakedRate = Math.max(slowestRate, Math.min(fullRate, BRAKED_RATE));
    }

    int packetsPerSecond() {
        return braking ? brakedRate : fullRate;
    }

    /** A packet has arrived. The two times are on different clocks, so only changes of the difference mean anything. */
    void delivered(double sentSeconds, double readSeconds) {
        double delay = readSeconds - sentSeconds;
        usualDelay = Math.min(delay, usualDelay + CREEP * (sentSeconds - lastSentSeconds));
        lastSentSeconds = sentSeconds;
        braking = delay - usualDelay > (braking ? DRAINED_SECONDS : SWOLLEN_SECONDS);
    }
}
