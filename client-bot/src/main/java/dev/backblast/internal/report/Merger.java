package dev.backblast.internal.report;

import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.text.UsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the reports of a run's shards by adding their counts and histograms, and judges the whole once. */
public final class Merger {
    /** A message names this many repeated shards, and this many missing ones. */
    private static final int MAX_NAMED = 5;

    private final Map<Integer, String> filesByShard = new HashMap<>();
    private final List<RunInfo.ShardInfo> shards = new ArrayList<>();
    private final Set<String> thresholds = new LinkedHashSet<>();
    private final Set<String> repeats = new LinkedHashSet<>();
    private Results results = new Results(List.of(), List.of());
    private @Nullable RunInfo run;
    private @Nullable Limit limit;
    private boolean builtIn = true;
    private String firstFile = "";

    /** Takes in the report that was read from a file, unless it is of another run. */
    public void add(String file, Report report) {
        if (run == null) {
            run = report.run();
            firstFile = file;
            limit = report.limit(); // A search is never split, so its report comes alone.
            results = new Results(
                    List.copyOf(report.results().groups().keySet()),
                    List.of(),
                    report.results().coverage());
        }
        requireSameRun(identity(run), file, identity(report.run()));
        for (RunInfo.ShardInfo shard : report.run().shards()) {
            String earlier = filesByShard.putIfAbsent(shard.index(), file);
            if (earlier != null) {
                repeats.add("shard " + shard.index() + "/" + run.shardCount() + " is repeated, in " + earlier + " and "
                        + file);
            }
            shards.add(shard);
        }
        thresholds.addAll(report.run().thresholds());
        builtIn &= report.run().builtInThresholds();
        results.add(report.results());
        results.forgetOutputs();
    }

    /** The whole run, judged by the shards' own thresholds and by the given ones, or with none by the built-in ones. */
    public Report merge(List<Optional<Threshold>> more) {
        RunInfo first = Objects.requireNonNull(run, "no report was added");
        List<String> missing = IntStream.range(0, first.shardCount())
                .filter(index -> !filesByShard.containsKey(index))
                .mapToObj(index -> index + "/" + first.shardCount())
                .toList();
        List<String> problems = new ArrayList<>();
        if (!repeats.isEmpty()) {
            problems.add(firstFew(repeats, "; "));
        }
        if (!missing.isEmpty()) {
            problems.add((missing.size() == 1 ? "missing shard " : "missing shards ") + firstFew(missing, ", "));
        }
        if (!problems.isEmpty()) {
            throw new UsageException(String.join("; ", problems));
        }
        Metrics known = results.overall().total().allMetrics();
        for (Threshold threshold : more.stream().flatMap(Optional::stream).toList()) {
            thresholds.add(
                    threshold.requireKnown(known, results.groups().keySet()).toString());
        }
        thresholds.stream().map(Threshold::parse).forEach(results.coverage()::requireEnoughFor);
        shards.sort(Comparator.comparingInt(RunInfo.ShardInfo::index));
        return new Report(
                first.with(List.copyOf(thresholds), builtIn && more.isEmpty(), List.copyOf(shards)), results, limit);
    }

    private static String firstFew(Collection<String> all, String separator) {
        return all.stream().limit(MAX_NAMED).collect(Collectors.joining(separator))
                + (all.size() > MAX_NAMED ? separator + "and " + (all.size() - MAX_NAMED) + " more" : "");
    }

    private void requireSameRun(Map<String, String> expected, String file, Map<String, String> actual) {
        Set<String> keys = new LinkedHashSet<>(expected.keySet());
        keys.addAll(actual.keySet());
        for (String key : keys) {
            String one = expected.getOrDefault(key, "not set");
            String other = actual.getOrDefault(key, "not set");
            if (!one.equals(other)) {
                throw new UsageException(firstFile + " and " + file + " are from different runs: " + key + " is " + one
                        + " in one and " + other + " in the other");
            }
        }
    }

    private static Map<String, String> identity(RunInfo run) {
        Map<String, String> identity = new LinkedHashMap<>();
        identity.put("the command", run.command());
        identity.put("the game", run.game());
        identity.put("the number of shards", Integer.toString(run.shardCount()));
        identity.putAll(run.settings());
        return identity;
    }
}
