package dev.backblast.internal.report;

import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a run, or a part of it, has measured. Its size does not depend on the run's length. */
public final class Results {
    private static final int MAX_WORST_BOTS = 10;
    private static final int MAX_FAILURES = 20;
    private static final String GENERATOR_FAILURE = "the generator cannot go on: ";
    private static final String RULES_FAILURE = "a room was closed because its rules threw ";
    private static final String BOT_FAILURE = "a bot's behaviour or prediction threw ";

    private final Map<String, GroupResults> groups = new LinkedHashMap<>();
    private final Measurements generator = new Measurements();
    private final List<BotSummary> worstBots = new ArrayList<>();
    private final Map<String, Long> failures = new LinkedHashMap<>();
    private final Timeline timeline = new Timeline();
    private @Nullable Correction correction;

    /** Starts with nothing measured, for a game that keeps the given scores. */
    public Results(List<String> groupNames, List<String> scoreNames) {
        groupNames.forEach(
                name -> scoreNames.forEach(score -> group(name).total().scored(score, 0)));
    }

    /** Puts results together again from the parts that a report stores. */
    public Results(
            Map<String, GroupResults> groups,
            Measurements generator,
            List<BotSummary> worstBots,
            Map<String, Long> failures,
            Timeline timeline,
            @Nullable Correction correction) {
        add(groups, generator, worstBots, failures, timeline, correction);
    }

    /** Takes in a bot that has finished. */
    public void addBot(String name, String group, Measurements measured) {
        group(group).total().add(measured);
        Metrics metrics = measured.allMetrics();
        // A bot that came and went during the warm-up has no game to compare.
        if (measured.botSeconds() > 0 || metrics.get("bots_dropped") > 0) {
            group(group).widen(name, metrics);
            rank(List.of(BotSummary.of(name, group, metrics)));
        }
    }

    /** Counts something that fails the run, such as a bot that could not connect. */
    public void fail(String what, long times) {
        boolean fits = failures.size() < MAX_FAILURES || failures.containsKey(what);
        failures.merge(fits ? what : "other failures", times, Long::sum);
    }

    /** Records that the generator ran out of something, for which the server is not to blame. */
    public void failGenerator(String why) {
        failures.merge(GENERATOR_FAILURE + why, 1L, Long::sum);
    }

    boolean generatorFailed() {
        return failures.keySet().stream().anyMatch(what -> what.startsWith(GENERATOR_FAILURE));
    }

    public void failRules(Throwable cause, long rooms) {
        failures.merge(RULES_FAILURE + describe(cause), rooms, Long::sum);
    }

    public void failBot(Throwable cause) {
        fail(BOT_FAILURE + describe(cause), 1);
    }

    boolean gameFailed() {
        return failures.keySet().stream()
                .anyMatch(what -> what.startsWith(RULES_FAILURE) || what.startsWith(BOT_FAILURE));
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
        add(other.groups, other.generator, other.worstBots, other.failures, other.timeline, other.correction);
    }

    private void add(
            Map<String, GroupResults> moreGroups,
            Measurements moreGenerator,
            List<BotSummary> moreBots,
            Map<String, Long> moreFailures,
            Timeline moreTimeline,
            @Nullable Correction candidate) {
        moreGroups.forEach((name, group) -> group(name).add(group));
        generator.add(moreGenerator);
        rank(moreBots);
        moreFailures.forEach(this::fail);
        timeline.add(moreTimeline);
        offer(candidate);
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

    public @Nullable Correction correction() {
        return correction;
    }

    private void rank(List<BotSummary> bots) {
        worstBots.addAll(bots);
        worstBots.sort(BotSummary.WORST_FIRST);
        worstBots
                .subList(Math.min(MAX_WORST_BOTS, worstBots.size()), worstBots.size())
                .clear();
    }
}
