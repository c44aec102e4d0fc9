package dev.backblast.internal.report;

import dev.backblast.internal.measure.Metrics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finished run and its verdict: what every format of report is written from.
 *
 * @param overall the sum of the results' groups
 */
public record Report(RunInfo run, Results results, @Nullable Limit limit, GroupResults overall) {
    /** Missing this share of its ticks, the generator has a visible part in what the bots measure. */
    private static final double OVERLOADED_PCT = 0.5;

    /** How a run ended, gravest first. */
    public enum Status {
        FAILED(1),
        INTERRUPTED(1),
        THRESHOLDS_FAILED(99),
        PASSED(0);

        private final int exitCode;

        Status(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }

    public Report(RunInfo run, Results results, @Nullable Limit limit) {
        this(run, results, limit, results.overall());
    }

    public Metrics metrics() {
        return overall.total().metrics();
    }

    public Metrics timing() {
        return overall.total().timing();
    }

    /** Judges the run's thresholds or else the built-in ones, unless this is one shard of several. */
    public List<Threshold.Check> checks() {
        if (!run.complete()) {
            return List.of();
        }
        return run.builtInThresholds()
                ? new BadPlay(this).checks()
                : run.thresholds().stream()
                        .map(Threshold::parse)
                        .map(threshold -> threshold.check(scope(threshold)))
                        .toList();
    }

    /** The thresholds of a shard, which wait for {@code merge}. */
    public List<String> unjudged() {
        return run.complete()
                ? List.of()
                : run.builtInThresholds() ? List.of("the built-in thresholds") : run.thresholds();
    }

    List<Threshold.Check> broken() {
        return checks().stream().filter(check -> !check.passed()).toList();
    }

    /** Where a check leads, if it broke on something that was measured. With {@code !=}, no value is worse than another. */
    public Optional<Breach> breach(Threshold.Check check) {
        Threshold threshold = check.threshold();
        if (check.passed()
                || Double.isNaN(check.value())
                || threshold.comparison().equals("!=")) {
            return Optional.empty();
        }
        GroupResults scope = run.builtInThresholds() ? new BadPlay(this).scope(threshold) : scope(threshold);
        return Optional.of(new BreachSearch(check, scope, results).find(run.warmupSeconds()))
                .filter(breach -> !breach.describe().isEmpty());
    }

    /** Whether this is a shard whose thresholds wait for {@code merge}, and in which nothing else went wrong. */
    public boolean awaitsMerge() {
        return verdict() == Status.PASSED && !unjudged().isEmpty();
    }

    public Status verdict() {
        if (!failures().isEmpty()) {
            return Status.FAILED;
        } else if (run.interrupted()) {
            return Status.INTERRUPTED;
        } else if (!broken().isEmpty()) {
            return Status.THRESHOLDS_FAILED;
        }
        return limit != null && limit.largestHeld() == 0 ? Status.FAILED : Status.PASSED;
    }

    /** The verdict, in a line. */
    public String headline() {
        List<Threshold.Check> checks = checks();
        String thresholds = checks.size()
                + (run.builtInThresholds() ? " built-in" : "")
                + (checks.size() == 1 ? " threshold" : " thresholds");
        return switch (verdict()) {
            case FAILED -> "FAILED: " + failureInBrief();
            case INTERRUPTED ->
                "INTERRUPTED after " + Numbers.brief(results.timeline().seconds()) + " s";
            case THRESHOLDS_FAILED ->
                "FAILED: " + broken().size() + " of " + thresholds + " broke"
                        + (generatorOverloaded() ? ", with the generator overloaded as the likely cause" : "");
            case PASSED ->
                awaitsMerge()
                        ? "NOT JUDGED: no bot was dropped, and a shard's thresholds are not judged until 'merge'"
                        : "PASSED: " + (checks.isEmpty() ? "no bot was dropped" : thresholds + " held")
                                + (new BadPlay(this).warnings().isEmpty()
                                        ? ""
                                        : ", but play was bad: see the warnings");
        };
    }

    /** What failed the run, a line each. */
    public List<String> failures() {
        List<String> lines = new ArrayList<>();
        results.failures().forEach((what, times) -> lines.add(times == 1 ? what : what + " (" + times + " times)"));
        if (wasEmpty()) {
            lines.add("no bot played in the measured part of the run: none got in, or none stayed beyond the warm-up");
        }
        return lines;
    }

    public boolean generatorOverloaded() {
        return timing().get("generator_missed_pct") >= OVERLOADED_PCT;
    }

    /** What a reader must know before trusting the numbers. */
    public List<String> warnings() {
        List<String> lines = new ArrayList<>();
        if (generatorOverloaded()) {
            lines.add("The load generator itself missed " + Numbers.brief(timing().get("generator_missed_pct"))
                    + "% of its ticks, which shows below as latency, starvation and glitches that are not the server's"
                    + " fault. Give it more cores, fewer bots or a lower --input-rate, or split the run with --shard.");
        }
        if (limit != null && limit.largestHeld() > 0 && !broken().isEmpty()) {
            lines.add("The thresholds that broke were added after the search, so its limit does not reflect them.");
        }
        lines.addAll(run.notes());
        lines.addAll(new BadPlay(this).warnings());
        if (!results.coverage().unmeasured().isEmpty()) {
            lines.add("An older release wrote some or all of these results, so disregard what it did not measure: "
                    + String.join(", ", results.coverage().unmeasured()) + ".");
        }
        if (!unjudged().isEmpty()) {
            lines.add("This is one shard of " + run.shardCount()
                    + ", so its thresholds are not judged. 'merge' judges them.");
        }
        if (run.command().equals("swarm") && !shardsOverlapped()) {
            lines.add("By their clocks, the shards did not all run at once, so the server never had the whole load.");
        }
        return lines;
    }

    GroupResults scope(Threshold threshold) {
        return threshold.group() == null
                ? overall
                : results.groups().getOrDefault(threshold.group(), new GroupResults());
    }

    /** Whether the whole run measured nobody, with nothing else to explain that. */
    private boolean wasEmpty() {
        return overall.total().botSeconds() == 0
                && results.failures().isEmpty()
                && run.complete()
                && !run.interrupted();
    }

    private String failureInBrief() {
        if (wasEmpty()) {
            return "no bot played";
        } else if (results.gameFailed()) {
            return "the game's code threw an exception";
        } else if (results.outputFailed()) {
            return "a file could not be written";
        } else if (results.failures().isEmpty() || results.generatorFailed()) {
            return "the generator could not offer the load";
        }
        double dropped = metrics().get("bots_dropped");
        return dropped > 0 ? "connections lost: " + Numbers.brief(dropped) : "bots could not connect";
    }

    private boolean shardsOverlapped() {
        Instant lastStart = Collections.max(run.shards().stream()
                .map(shard -> Instant.parse(shard.startedAt()))
                .toList());
        return run.shards().stream()
                .noneMatch(shard -> Instant.parse(shard.endedAt()).isBefore(lastStart));
    }
}
