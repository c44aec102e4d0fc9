package dev.backblast.internal.server.core.replication;

import org.jspecify.annotations.Nullable;

/** What one client's acknowledgements tell of its link. Times are in seconds. */
final class DeliveryGauge {
    private static final double PERIOD_SECONDS = 0.2;
    private static final double SMOOTHING = 0.1;
    private static final double SLOW_SMOOTHING = 0.02;

    /** How many times its mean a link's jitter or silence may reach by chance. */
    private static final double CHANCE = 4;

    /** The first round trip and the first jitter are unknown, and are allowed for with this much. */
    private static final double FIRST_SILENCE_SECONDS = 1;

    private static final double FIRST_JITTER_SECONDS = 0.04;

    /**
     * A short stretch of acknowledgements.
     *
     * @param shortest its shortest round trip
     * @param overflowed whether snapshots went missing from a link that is otherwise steady, as from a full queue
     */
    record Period(
            double seconds, double firstSentSeconds, double shortest, double bytesPerSecond, boolean overflowed) {}

    // How far the sending had got, in all, with the newest snapshot and with the newest that is acknowledged.
    private double sentSeconds;
    private long sentBytes;
    private double acknowledgedSeconds;
    private long acknowledgedNumber;
    private long acknowledgedBytes;

    private long acknowledgements;
    private double heardSeconds;
    private double arrivalSeconds;
    private double roundTrip;
    private double usualSilence;
    private double jitter;
    private boolean learning = true;

    // The period under way.
    private double beforeSeconds;
    private long beforeNumber;
    private long beforeBytes;
    private double beforeArrivalSeconds;
    private int samples;
    private double shortest;

    /** Returns the bytes sent in all. */
    long sent(double now, int bytes) {
        sentSeconds = now;
        sentBytes += bytes;
        return sentBytes;
    }

    /** Takes a newer acknowledgement than any before, which the client had held for a time. */
    void acknowledged(long number, double whenSent, long bytesInAll, double now, double heldSeconds) {
        // No bottleneck delivers snapshots in a bunch, so a bunch always counts as jitter.
        boolean bunched = number > acknowledgedNumber + 1;
        acknowledgedSeconds = whenSent;
        acknowledgedNumber = number;
        acknowledgedBytes = bytesInAll;
        arrivalSeconds = Math.max(whenSent, now - heldSeconds);
        double sample = arrivalSeconds - whenSent;
        if (acknowledgements++ == 0) {
            roundTrip = sample;
            startPeriod();
        } else {
            double weight = Math.max(SLOW_SMOOTHING, 1.0 / acknowledgements);
            // A filling queue only adds delay, so jitter is measured by the samples below the mean.
            jitter += learning || bunched ? weight * (2 * Math.max(0, roundTrip - sample) - jitter) : 0;
            boolean stalled = now - heardSeconds > PERIOD_SECONDS + CHANCE * usualSilence;
            usualSilence += weight * (Math.min(FIRST_SILENCE_SECONDS, now - heardSeconds) - usualSilence);
            roundTrip += SMOOTHING * (sample - roundTrip);
            shortest = samples++ == 0 ? sample : Math.min(shortest, sample);
            if (stalled) {
                // A period with a stall in it would look like a queue on a link that delivers next to nothing.
                startPeriod();
            }
        }
        heardSeconds = now;
    }

    /**
     * Returns the period under way if it is long enough, and starts another.
     *
     * @param learn whether what follows shows the link's own jitter, rather than a queue that is being managed
     */
    @Nullable
    Period closePeriod(boolean learn) {
        learning = learn;
        double seconds = arrivalSeconds - beforeArrivalSeconds;
        if (seconds < PERIOD_SECONDS || samples < 2) {
            return null;
        }
        long snapshots = acknowledgedNumber - beforeNumber;
        boolean overflowed = samples < 0.7 * snapshots && jitter < FIRST_JITTER_SECONDS / 2;
        Period period =
                new Period(seconds, beforeSeconds, shortest, (acknowledgedBytes - beforeBytes) / seconds, overflowed);
        startPeriod();
        return period;
    }

    double jitter() {
        return jitter;
    }

    /** Smoothed. */
    double roundTrip() {
        return roundTrip;
    }

    /** Forgets the round trips of a queue that has gone, and returns the one that is left. */
    double settleAt(double seconds) {
        roundTrip = seconds + jitter;
        return roundTrip;
    }

    /** By how much the round trip may exceed its mean without meaning anything. */
    double chanceSwelling() {
        return CHANCE * (jitter + FIRST_JITTER_SECONDS * Math.min(1, 10.0 / acknowledgements));
    }

    /** How much older the newest acknowledged snapshot is than the link's normal round trip explains. */
    double unusualSilence(double now, double normal) {
        double usual = acknowledgements == 0
                ? FIRST_SILENCE_SECONDS
                : Math.min(normal, roundTrip) + CHANCE * (usualSilence + jitter);
        return now - acknowledgedSeconds - usual;
    }

    double lastSentSeconds() {
        return sentSeconds;
    }

    long bytesDelivered() {
        return acknowledgedBytes;
    }

    long bytesInFlight() {
        return sentBytes - acknowledgedBytes;
    }

    private void startPeriod() {
        beforeSeconds = acknowledgedSeconds;
        beforeNumber = acknowledgedNumber;
        beforeBytes = acknowledgedBytes;
        beforeArrivalSeconds = arrivalSeconds;
        samples = 0;
    }
}
