package dev.backblast.internal.server.core.input;

import org.jspecify.annotations.Nullable;

/**
 * Tells a change in when one client's inputs arrive from jitter: a new route, a growing delay or a drifting clock. It
 * looks only at the newest input that each tick finds, which neither loss nor a stall makes late.
 */
final class ArrivalTrend {
    /** Evidence for a change gains one with each arrival on its side, and loses this much with any other. */
    private static final int DOUBT = 3;

    private static final int ENOUGH_EVIDENCE = 8;

    /** The most that is asked for ahead of a rise. */
    private static final double MAX_LEAD_SECONDS = 0.05;

    /** Two rises within this time are a clock that keeps falling behind. */
    private static final int DRIFT_SECONDS = 40;

    /**
     * A change of the level.
     *
     * @param since how many samples there had been when it began
     */
    record Move(int ticks, long since) {}

    private final int tickRate;
    private final Run later = new Run(1);
    private final Run earlier = new Run(-1);

    private int lateRun;
    private long leastLate;
    private long floor;
    private long floorUntil;

    private long lastRise = Long.MIN_VALUE / 2;
    private int lead;
    private long fullLeadUntil;
    private long leadUntil;

    ArrivalTrend(int tickRate) {
        this.tickRate = tickRate;
    }

    /**
     * Takes a tick's newest input, and returns the change that it confirms, if any. Time counts in samples.
     *
     * @param jitter the spread's depth in ticks
     */
    @Nullable
    Move follow(long sample, long level, int jitter, long now) {
        // Confirming a rise takes a second, which is too long to starve for. So a short run is covered at once.
        leastLate = lateRun == 0 ? sample : Math.min(leastLate, sample);
        lateRun = sample > level ? lateRun + 1 : 0;
        if (lateRun >= 2 + 2 * jitter) {
            lateRun = 0;
            long wanted = leastLate + Math.min(maxLead(), leastLate - level);
            if (wanted >= floor || now >= floorUntil) {
                floor = wanted;
                floorUntil = now + 3L * tickRate / 2;
            }
        }
        Move rise = later.follow(sample - level, now);
        Move fall = earlier.follow(sample - level, now);
        if (rise != null) {
            // A correction takes a while to reach the client, so a level that keeps rising is met where it will be.
            lead = (int) Math.min(maxLead(), Math.ceil(2.0 * rise.ticks * tickRate / (now - lastRise)));
            leadUntil = now - lastRise < (long) DRIFT_SECONDS * tickRate
                    ? now + Math.max(3L * tickRate, 2 * (now - lastRise))
                    : 0;
            fullLeadUntil = now + 3L * tickRate;
            lastRise = now;
        } else if (fall != null) {
            forget();
        }
        return rise != null ? rise : fall;
    }

    /** The shift to ask for, given the one that the spread alone calls for. */
    long cover(long shift, long now) {
        long ahead = shift + (now >= leadUntil ? 0 : now < fullLeadUntil ? lead : 1);
        return now < floorUntil ? Math.max(ahead, floor) : ahead;
    }

    void forget() {
        later.evidence = 0;
        earlier.evidence = 0;
        lateRun = 0;
        floorUntil = 0;
        leadUntil = 0;
        lastRise = Long.MIN_VALUE / 2;
    }

    private int maxLead() {
        return (int) Math.ceil(MAX_LEAD_SECONDS * tickRate);
    }

    /** The recent arrivals that mostly lie on one side of the level. */
    private final class Run {
        private final int side;
        private int evidence;
        private int arrivals;
        private long sum;
        private long since;

        Run(int side) {
            this.side = side;
        }

        @Nullable
        Move follow(long offset, long now) {
            if (evidence <= 0) {
                evidence = arrivals = 0;
                sum = 0;
                since = now;
            }
            evidence += offset * side > 0 ? 1 : -DOUBT;
            arrivals++;
            sum += offset;
            if (evidence < ENOUGH_EVIDENCE || now - since < tickRate) {
                return null;
            }
            evidence = 0;
            return new Move(side * (int) Math.max(1, Math.round((double) side * sum / arrivals)), since);
        }
    }
}
