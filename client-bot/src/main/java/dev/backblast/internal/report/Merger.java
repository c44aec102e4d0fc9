package dev.backblast.internal.report;

import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.text.UsageException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the reports of a run's shards by adding their counts and histograms, and judges the whole once. */
public final class Merger {
    /** A message names this many repeated shards, and this many ranges of missing ones. */
    private static final int MAX_NAMED = 5;

    private final Map<Integer, String> filesByShard = new HashMap<>();
    private final List<RunInfo.ShardInfo> shards = new ArrayList<>();
    private final Set<String> thresholds = new LinkedHashSet<>();
    private final Set<String> repeats = new LinkedHashSet<>();
    private Results results = new Results(List.of(), List.of());
    private @Nullable RunInfo run;
    private @Nullable Limit limit;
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
        results.add(report.results());
    }

    /** The whole run, judged by the shards' own thresholds and by the given ones. */
    public Report merge(List<Threshold> more) {
        RunInfo first = Objects.requireNonNull(run, "no report was added");
        List<String> problems =
                new ArrayList<>(repeats.stream().limit(MAX_NAMED).toList());
        if (repeats.size() > MAX_NAMED) {
            problems.add((repeats.size() - MAX_NAMED) + " more are repeated");
        }
        if (filesByShard.size() < first.shardCount()) {
            problems.add(missing(first.shardCount()));
        }
        if (!problems.isEmpty()) {
            throw new UsageException(String.join("; ", problems));
        }
        Metrics known = results.overall().total().allMetrics();
        for (Threshold threshold : more) {
            thresholds.add(
                    threshold.requireKnown(known, results.groups().keySet()).toString());
        }
        thresholds.stream().map(Threshold::parse).forEach(results.coverage()::requireEnoughFor);
        shards.sort(Comparator.comparingInt(RunInfo.ShardInfo::index));
        return new Report(first.with(List.copyOf(thresholds), List.copyOf(shards)), results, limit);
    }

    /** For example, "missing shards 0/1000, 2/1000 to 999/1000". */
    private String missing(int count) {
        BitSet absent = new BitSet();
        absent.set(0, count);
        filesByShard.keySet().forEach(absent::clear);
        List<String> ranges = new ArrayList<>();
        int from = absent.nextSetBit(0);
        while (from >= 0 && ranges.size() < MAX_NAMED) {
            int last = absent.nextClearBit(from) - 1;
            ranges.add(
                    from + "/" + count + (last == from ? "" : (last == from + 1 ? ", " : " to ") + last + "/" + count));
            from = absent.nextSetBit(last + 1);
        }
        return (absent.cardinality() == 1 ? "missing shard " : "missing shards ")
                + String.join(", ", ranges)
                + (from < 0 ? "" : " and " + absent.get(from, count).cardinality() + " more");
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
