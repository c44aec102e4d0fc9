package dev.backblast.internal.measure;

import dev.backblast.internal.sim.Ticks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Gathers what one thread's bots of one group see, measured or not, until it is collected for the charts each second. */
public final class ChartFeed {
    /** What some bots of a group, or else the generator, saw in one second of the run. */
    public record Sample(@Nullable String group, long second, Measurements measured) {}

    private final MeasuredPeriod period;
    private Measurements present = new Measurements();

    /** Counts by the second of the run in which they happened. A shot's verdict can come many seconds after it. */
    private final Map<Long, Measurements> dated = new HashMap<>();

    private OptionalLong startNanos = OptionalLong.empty();

    public ChartFeed(MeasuredPeriod period) {
        this.period = period;
    }

    public Recorder newRecorder() {
        return new Recorder(period, this);
    }

    /** The charts start now. The bots that got in or were dropped before count in the first second. */
    public void start(long nowNanos) {
        startNanos = OptionalLong.of(nowNanos);
        present.clear();
    }

    /** Hands over what was seen since the last call, as of the given second unless it belongs to an earlier one. */
    public void collect(@Nullable String group, long second, List<Sample> samples) {
        samples.add(new Sample(group, second, present));
        present = new Measurements();
        collectDated(group, second, samples);
    }

    /** Hands over only the verdicts and the bots that came or were dropped, as is right after the last second. */
    public void collectDated(@Nullable String group, long lastSecond, List<Sample> samples) {
        dated.forEach((second, counts) -> samples.add(new Sample(group, Math.min(lastSecond, second), counts)));
        dated.clear();
    }

    /** Takes the samples of the present. */
    public Measurements present() {
        return present;
    }

    /** Takes the counts that belong to a given time. Until the charts start, all is the present. */
    Measurements at(long nanos) {
        if (startNanos.isEmpty()) {
            return present;
        }
        long elapsed = nanos - startNanos.getAsLong();
        return elapsed < 0
                ? period.discarded()
                : dated.computeIfAbsent(elapsed / Ticks.NANOS_PER_SECOND, unused -> new Measurements());
    }
}
