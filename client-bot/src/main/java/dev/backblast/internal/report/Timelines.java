package dev.backblast.internal.report;

import dev.backblast.internal.measure.Measurements;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run over time: all of it, and each group when there are several. */
public final class Timelines {
    /** Shared by the groups, so that more than eight get longer slots and not a larger report. */
    private static final int MAX_GROUP_SLOTS = 8 * Timeline.MAX_SLOTS;

    /** What some bots of a group, or else the generator, saw in one second of the run. */
    public record Sample(@Nullable String group, long second, Measurements measured) {}

    private final Timeline overall;
    private final Map<String, Timeline> byGroup;

    Timelines(Collection<String> groups) {
        this(new Timeline(Timeline.MAX_SLOTS), Map.of());
        if (groups.size() > 1) {
            int maxSlots = Math.max(2, Math.min(Timeline.MAX_SLOTS, MAX_GROUP_SLOTS / groups.size()));
            groups.forEach(group -> byGroup.put(group, new Timeline(maxSlots)));
        }
    }

    public Timelines(Timeline overall, Map<String, Timeline> byGroup) {
        this.overall = overall;
        this.byGroup = new LinkedHashMap<>(byGroup);
    }

    /** Adds a sample to a run that has lasted so long by now. */
    public void record(Sample sample, double elapsedSeconds) {
        overall.record(sample.second, elapsedSeconds, sample.measured);
        Timeline own = byGroup.get(sample.group);
        if (own != null) {
            own.record(sample.second, elapsedSeconds, sample.measured);
        }
    }

    /** Lays another shard's over these. If it has played and has none for a group, that group's would mislead. */
    void add(Timelines other) {
        if (other.overall.seconds() > 0) {
            overall.add(other.overall);
            byGroup.keySet().retainAll(other.byGroup.keySet());
            byGroup.forEach((group, own) -> own.add(Objects.requireNonNull(other.byGroup.get(group))));
        }
    }

    public Timeline overall() {
        return overall;
    }

    /** Empty for a run of one group, and for a report of release 1.0. */
    public Map<String, Timeline> byGroup() {
        return Collections.unmodifiableMap(byGroup);
    }
}
