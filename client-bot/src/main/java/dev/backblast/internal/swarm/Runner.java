package dev.backblast.internal.swarm;

import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.report.run.Report;
import dev.backblast.internal.report.run.Results;
import dev.backblast.internal.report.run.RunInfo;
import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.plan.Group;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.Shard;
import dev.backblast.internal.swarm.plan.Vocabulary;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Turns a scenario into a report.
 *
 * @param command {@code swarm} or {@code simulate}
 * @param runId empty if none was given
 */
public record Runner(
        String command,
        String runId,
        LoadedGame game,
        Vocabulary vocabulary,
        Target target,
        Shard shard,
        long seed,
        int joinsPerSecond,
        Progress progress,
        BooleanSupplier interrupted) {

    /** A low estimate, so that a hopeless run ends with advice and not with the JVM out of memory. */
    private static final long HEAP_BYTES_PER_BOT = 128 << 10;

    public Report run(Scenario scenario) {
        String startedAt = timestamp();
        Results results = new Results(scenario.groupNames(), vocabulary.scores());
        int bots = (scenario.stages().peak() + shard.count() - 1) / shard.count();
        long heapBytes = Runtime.getRuntime().maxMemory();
        if (bots * HEAP_BYTES_PER_BOT > heapBytes) {
            results.failGenerator(bots + " bots do not fit in a heap of " + (heapBytes >> 20) + " MB; raise it with"
                    + " JAVA_OPTS=-Xmx" + ((2L * bots * HEAP_BYTES_PER_BOT) >> 20)
                    + "m, or split the run with --shard");
        } else {
            play(scenario, results);
        }
        RunInfo.Shard part =
                new RunInfo.Shard(shard.index(), target.servers(), startedAt, timestamp(), interrupted.getAsBoolean());
        return new Report(describe(scenario, part), results, null);
    }

    private void play(Scenario scenario, Results results) {
        try (Venue venue = target.venues().open(scenario.stages().peak(), seed, progress)) {
            new Swarm(scenario, shard, rig(scenario, venue), results, progress, interrupted).run();
        } catch (IOException e) {
            results.failGenerator(String.valueOf(e.getMessage()));
        }
    }

    private Rig rig(Scenario scenario, Venue venue) {
        Commons cache = new Commons(game.factory());
        Map<String, BotSpec> specs = scenario.groups().stream()
                .collect(Collectors.toMap(Group::name, group -> group.spec(cache, vocabulary.behaviors())));
        int session = ThreadLocalRandom.current().nextInt();
        return new Rig(venue.driver(), venue.tokens(), specs, seed, session, joinsPerSecond);
    }

    private RunInfo describe(Scenario scenario, RunInfo.Shard part) {
        Map<String, String> settings = scenario.describe();
        settings.put("run id", runId);
        settings.put("server", target.serverSettings());
        settings.values().removeIf(String::isEmpty);
        return new RunInfo(
                command,
                scenario.name().isEmpty() ? command : scenario.name(),
                game.name(),
                seed,
                scenario.stages().peak(),
                scenario.stages().duration().toMillis() / 1e3,
                scenario.warmup().toMillis() / 1e3,
                scenario.groups().stream()
                        .map(group -> new RunInfo.Group(
                                group.name(),
                                group.behavior(),
                                group.uplink().toString(),
                                group.downlink().toString()))
                        .toList(),
                settings,
                scenario.thresholds().stream().map(Threshold::toString).toList(),
                shard.count(),
                List.of(part));
    }

    private static String timestamp() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
