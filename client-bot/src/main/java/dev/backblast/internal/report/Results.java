package dev.backblast.internal.report;

import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.MetricName;
import dev.backblast.internal.measure.Metrics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a run, or a part of it, has measured. Its size does not depend on the run's length. */
public final class Results {
    private static final int MAX_WORST_BOTS = 10;
    private static final int MAX_FAILURES = 20;
    /** Shared by the groups, so that more than eight get longer slots and not a larger report. */
    private static final int MAX_GROUP_SLOTS = 8 * Timeline.MAX_SLOTS;

    private static final String GENERATOR_FAILURE = "the generator cannot go on: ";
    private static final String RULES_FAILURE = "a room was closed because its rules threw ";
    private static final String OUTPUT_FAILURE = "an output was lost: ";
    private static final String BOT_FAILURE = "a bot's behaviour or prediction threw ";

    private final Map<String, GroupResults> groups = new LinkedHashMap<>();
    private final Measurements generator = new Measurements();
    private final List<BotSummary> worstBots = new ArrayList<>();
    private final Map<String, Long> failures = new LinkedHashMap<>();
    private final Timeline timeline;
    private final Map<String, Timeline> groupTimelines;
    private Coverage coverage;
    private @Nullable Correction correction;

    /** Starts with nothing measured, for a game that keeps the given scores. */
    public Results(List<String> groupNames, List<String> scoreNames) {
        this(groupNames, scoreNames, Coverage.of(List.of()));
    }

    public Results(List<String> groupNames, List<String> scoreNames, Coverage coverage) {
        this(new Timeline(Timeline.MAX_SLOTS), Map.of(), coverage);
        for (String name : groupNames) {
            Measurements total = group(name).total();
            scoreNames.forEach(score -> total.scored(score, 0));
            if (groupNames.size() > 1) {
                int maxSlots = Math.max(2, Math.min(Timeline.MAX_SLOTS, MAX_GROUP_SLOTS / groupNames.size()));
                groupTimelines.put(name, new Timeline(maxSlots));
            }
        }
    }

    /** Starts with stored timelines, to which a report's other parts are then added. */
    public Results(Timeline timeline, Map<String, Timeline> groupTimelines, Coverage coverage) {
        this.timeline = timeline;
        this.groupTimelines = new LinkedHashMap<>(groupTimelines);
        this.coverage = coverage;
    }

    /** Takes in a bot that has finished. */
    public void addBot(String name, String group, Measurements measured) {
        group(group).total().add(measured);
        Metrics metrics = measured.allMetrics();
        // A bot that came and went during the warm-up has no game to compare.
        if (measured.botSeconds() > 0 || metrics.get("bots_dropped") > 0) {
            Map<String, Double> values = new HashMap<>(metrics.asMap(Coverage.USUAL_STATISTICS));
            coverage.perBot().forEach(key -> values.put(key, metrics.valueOrNaN(MetricName.of(key))));
            group(group).widen(name, measured.botSeconds(), values);
            rank(List.of(BotSummary.of(name, group, metrics)));
        }
    }

    /** Adds a sample to the timelines of a run that has lasted so long by now. */
    public void chart(ChartFeed.Sample sample, double elapsedSeconds) {
        timeline.record(sample.second(), elapsedSeconds, sample.measured());
        Timeline own = groupTimelines.get(sample.group());
        if (own != null) {
            own.record(sample.second(), elapsedSeconds, sample.measured());
        }
    }

    /** Counts something that fails the run, such as a bot that could not connect. */
    public void fail(String what, long times) {
        // The first failure of the generator, the game or a file decides the verdict, so it always has a line.
        boolean fits = failures.size() < MAX_FAILURES
                || failures.containsKey(what)
                || Stream.of(GENERATOR_FAILURE, RULES_FAILURE, BOT_FAILURE, OUTPUT_FAILURE)
                        .anyMatch(kind -> what.startsWith(kind) && !hasFailure(kind));
        failures.merge(fits ? what : "other failures", times, Long::sum);
    }

    /** Records that the generator ran out of something, for which the server is not to blame. */
    public void failGenerator(String why) {
        fail(GENERATOR_FAILURE + why, 1);
    }

    boolean generatorFailed() {
        return hasFailure(GENERATOR_FAILURE);
    }

    /** Records that a report or a recording could not be written. */
    public void failOutput(String why) {
        fail(OUTPUT_FAILURE + why, 1);
    }

    /** An earlier command's files are no fault of one that merges its report. */
    void forgetOutputs() {
        failures.keySet().removeIf(what -> what.startsWith(OUTPUT_FAILURE));
    }

    boolean outputFailed() {
        return hasFailure(OUTPUT_FAILURE);
    }

    public void failRules(Throwable cause, long rooms) {
        fail(RULES_FAILURE + describe(cause), rooms);
    }

    public void failBot(Throwable cause) {
        fail(BOT_FAILURE + describe(cause), 1);
    }

    boolean gameFailed() {
        return hasFailure(RULES_FAILURE) || hasFailure(BOT_FAILURE);
    }

    private boolean hasFailure(String kind) {
        return failures.keySet().stream().anyMatch(what -> what.startsWith(kind));
    }

    /** With the first place in the trace that is neither the JDK's nor ours, which is where the game's author looks. */
    private static String describe(Throwable cause) {
        return cause
                + Stream.of(cause.getStackTrace())
                        .filter(frame ->
                                !frame.getClassName().matches("(java|jdk|dev\\.backblast\\.(internal|game))\\..*"))
                        .findFirst()
                        .map(frame -> ", at " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }

    /** Keeps the largest correction that it is offered. */
    public void offer(@Nullable Correction candidate) {
        if (candidate != null && (correction == null || candidate.metres() > correction.metres())) {
            correction = candidate;
        }
    }

    /** Adds another thread's or another shard's results. */
    public void add(Results other) {
        other.groups.forEach((name, group) -> group(name).add(group));
        generator.add(other.generator);
        rank(other.worstBots);
        other.failures.forEach(this::fail);
        if (other.timeline.seconds() > 0) {
            timeline.add(other.timeline);
            // If the other has played and has no timeline for a group, that group's would mislead.
            groupTimelines.keySet().retainAll(other.groupTimelines.keySet());
            groupTimelines.forEach((name, own) -> own.add(Objects.requireNonNull(other.groupTimelines.get(name))));
        }
        coverage = coverage.and(other.coverage);
        offer(other.correction);
    }

    /** All groups as one, with the generator's timing. */
    public GroupResults overall() {
        GroupResults overall = new GroupResults();
        groups.values().forEach(overall::add);
        overall.total().add(generator);
        return overall;
    }

    public GroupResults group(String name) {
        return groups.computeIfAbsent(name, unused -> new GroupResults());
    }

    public Map<String, GroupResults> groups() {
        return Collections.unmodifiableMap(groups);
    }

    /** What the generator measured of itself, which belongs to no group. */
    public Measurements generator() {
        return generator;
    }

    public List<BotSummary> worstBots() {
        return List.copyOf(worstBots);
    }

    /** What failed the run, and how many times. */
    public Map<String, Long> failures() {
        return Collections.unmodifiableMap(failures);
    }

    public Timeline timeline() {
        return timeline;
    }

    /** Empty for a run of one group, and for a report of release 1.0. */
    public Map<String, Timeline> groupTimelines() {
        return Collections.unmodifiableMap(groupTimelines);
    }

    /** One group's timeline, if the results hold it. */
    public Optional<Timeline> timeline(String group) {
        return groups.size() == 1 ? Optional.of(timeline) : Optional.ofNullable(groupTimelines.get(group));
    }

    public Coverage coverage() {
        return coverage;
    }

    public @Nullable Correction correction() {
        return correction;
    }

    /** Keeps the worst few of the bots that it is offered. */
    public void rank(List<BotSummary> bots) {
        worstBots.addAll(bots);
        worstBots.sort(BotSummary.WORST_FIRST);
        worstBots
                .subList(Math.min(MAX_WORST_BOTS, worstBots.size()), worstBots.size())
                .clear();
    }
}
