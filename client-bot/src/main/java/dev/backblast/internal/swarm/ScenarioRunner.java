package dev.backblast.internal.swarm;

import dev.backblast.game.Field;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.RunInfo;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.plan.Group;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Turns a plan into a report.
 *
 * @param command {@code swarm} or {@code simulate}
 * @param runId empty if none was given
 */
public record ScenarioRunner(
        String command, String runId, Target target, Progress progress, BooleanSupplier interrupted) {
    /** A low estimate, so that a hopeless run ends with advice and not with the JVM out of memory. */
    private static final long HEAP_BYTES_PER_BOT = 128 << 10;

    public Report run(RunPlan plan) {
        String startedAt = timestamp();
        Results results = plan.newResults();
        int bots = (plan.scenario().stages().peak() + plan.shard().count() - 1)
                / plan.shard().count();
        long heapBytes = Runtime.getRuntime().maxMemory();
        if (bots * HEAP_BYTES_PER_BOT > heapBytes) {
            results.failGenerator(bots + " bots do not fit in a heap of " + (heapBytes >> 20) + " MB; raise it with"
                    + " JAVA_OPTS=-Xmx" + ((2L * bots * HEAP_BYTES_PER_BOT) >> 20)
                    + "m, or split the run with --shard");
        } else {
            try (Harness harness = target.opener().open(plan.scenario().stages().peak(), plan.seed())) {
                new Swarm(plan, harness, results, progress, interrupted).runUntil(Long.MAX_VALUE);
            } catch (UncheckedIOException e) {
                results.failGenerator(String.valueOf(e.getMessage()));
            }
        }
        RunInfo.ShardInfo part = new RunInfo.ShardInfo(
                plan.shard().index(), target.servers(), startedAt, timestamp(), interrupted.getAsBoolean());
        return new Report(describe(plan, part), results, null);
    }

    private RunInfo describe(RunPlan plan, RunInfo.ShardInfo part) {
        Scenario scenario = plan.scenario();
        Map<String, String> settings = scenario.describe();
        settings.put("run id", runId);
        settings.put("server", target.serverSettings());
        settings.values().removeIf(String::isEmpty);
        return new RunInfo(
                command,
                scenario.name().isEmpty() ? command : scenario.name(),
                plan.game().name(),
                plan.seed(),
                scenario.stages().peak(),
                scenario.stages().duration().toMillis() / 1e3,
                scenario.warmup().toMillis() / 1e3,
                scenario.groups().stream().map(Group::info).toList(),
                settings,
                scenario.thresholds().stream().map(Threshold::toString).toList(),
                scenario.builtInThresholds(),
                notes(plan.game()),
                plan.shard().count(),
                List.of(part));
    }

    private static List<String> notes(LoadedGame game) {
        List<String> notes = new ArrayList<>(game.warnings());
        for (Field score : game.schema().scores()) {
            if (!game.scoreNames().contains(score.name())) {
                notes.add("The score '" + score.name() + "' is server-only, so no bot can report it.");
            } else if (Measurements.isBuiltIn(score.name())) {
                notes.add("The score '" + score.name() + "' has the name of a metric, so it is reported as score_"
                        + score.name() + ".");
            }
        }
        return notes;
    }

    private static String timestamp() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
