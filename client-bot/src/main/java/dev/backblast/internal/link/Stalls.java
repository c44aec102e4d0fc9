package dev.backblast.internal.link;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The times at which a link stands still. Past stalls are forgotten, so the times asked about must not go back. */
final class Stalls {
    /** @param timeNanos the mean period of a stall that repeats, or else its start in the run */
    record Spec(long lengthNanos, long timeNanos, boolean repeats) {}

    /** Apart from the link's, so that a seed stalls at the same times whatever the traffic. */
    private final SplittableRandom random;

    private @Nullable Spec spec;
    private long runStartNanos = Link.NEVER;
    private long repeatNanos = Link.NEVER;

    Stalls(@Nullable Spec spec, long seed) {
        this.spec = spec;
        random = new SplittableRandom(seed);
    }

    void change(@Nullable Spec newSpec) {
        spec = newSpec;
        repeatNanos = Link.NEVER;
    }

    void startRun(long nowNanos) {
        runStartNanos = nowNanos;
    }

    /** The end of the stall that holds a time, or else the time itself. */
    long after(long nanos) {
        long startNanos = nextStartNanos(nanos);
        return spec != null && nanos >= startNanos ? startNanos + spec.lengthNanos() : nanos;
    }

    /** As {@link #after}, but for an onlooker, who must not set off the repeats that count from the first packet. */
    long peekAfter(long nanos) {
        return spec != null && spec.repeats() && repeatNanos == Link.NEVER ? nanos : after(nanos);
    }

    /** When work ends that begins at a time and pauses for each stall. */
    long finish(long beginNanos, long workNanos) {
        long nanos = beginNanos;
        long leftNanos = workNanos;
        // Asking from a nanosecond later passes over a stall that has just ended.
        for (long start = nextStartNanos(nanos + 1);
                spec != null && start < nanos + leftNanos;
                start = nextStartNanos(nanos + 1)) {
            leftNanos -= Math.max(0, start - nanos);
            nanos = start + spec.lengthNanos();
        }
        return nanos + leftNanos;
    }

    /** The start of the first stall that ends at or after a time, or {@link Link#NEVER}. */
    private long nextStartNanos(long nanos) {
        if (spec == null) {
            return Link.NEVER;
        }
        if (!spec.repeats()) {
            boolean isAhead =
                    runStartNanos != Link.NEVER && nanos - runStartNanos <= spec.timeNanos() + spec.lengthNanos();
            return isAhead ? runStartNanos + spec.timeNanos() : Link.NEVER;
        }
        if (repeatNanos == Link.NEVER) {
            repeatNanos = nanos + periodNanos(spec);
        }
        while (nanos > repeatNanos + spec.lengthNanos()) {
            repeatNanos += periodNanos(spec);
        }
        return repeatNanos;
    }

    private long periodNanos(Spec repeating) {
        return (long) (repeating.timeNanos() * (0.5 + random.nextDouble()));
    }
}
