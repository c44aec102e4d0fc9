package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.LimitSearch;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.ScenarioRunner;
import dev.backblast.internal.swarm.Target;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import dev.backblast.internal.swarm.plan.ScenarioReader;
import dev.backblast.internal.swarm.plan.Shard;
import dev.backblast.internal.text.UsageException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** What {@code swarm} and {@code simulate} share, which is all but the {@link Target}. */
abstract class RunCommand extends TableCommand {
    /** Short enough to type, and to survive any JSON parser. */
    private static final long RANDOM_SEEDS = 1_000_000_000;

    private static final Setting<Boolean> FIND_LIMIT = Setting.toggle(
            "find-limit",
            "Start at --bots and grow the population until a threshold breaks. Each size runs for --duration.");
    private static final Setting<Integer> MAX_BOTS = Setting.integer(
                    "max-bots", 1, Scenario.MAX_BOTS, "Where --find-limit stops.")
            .withDefault(10_000);
    private static final Setting<Integer> JOIN_RATE = Setting.integer(
                    "join-rate", 1, Scenario.MAX_BOTS, "The most joins per second.")
            .withDefault(RunPlan.DEFAULT_JOINS_PER_SECOND);
    private static final Setting<Shard> SHARD =
            Setting.of("shard", "I/N", Shard::parse, "Run part I, from 0, of N. 'merge' joins the parts.");
    private static final Setting<String> RUN_ID =
            Setting.of("run-id", "TEXT", text -> text, "'merge' refuses shards whose run ids differ.");

    private final Terminal terminal;

    RunCommand(String name, String description, String examples, List<Setting<?>> own, Terminal terminal) {
        super(
                name,
                description + "%n%nExit codes: 0 passed, 1 the run failed, 2 bad usage, 99 a threshold broke.",
                examples,
                Setting.join(
                        ScenarioOptions.ALL,
                        List.of(ScenarioOptions.THRESHOLD),
                        ReportFiles.FLAGS,
                        own,
                        List.of(
                                RunRecording.RECORD,
                                RunRecording.RECORD_BOTS,
                                FIND_LIMIT,
                                MAX_BOTS,
                                JOIN_RATE,
                                SHARD,
                                RUN_ID,
                                HostOptions.KEY_FILE,
                                HostOptions.PROTOCOL_ID),
                        GameOptions.ALL));
        this.terminal = terminal;
    }

    /** Checks the flags that say where to play. */
    abstract Target target(Configuration flags, Key key, RunPlan plan, Progress progress, RunRecording recording);

    @Override
    protected final int run(Configuration flags, PrintWriter out) {
        LoadedGame game = GameOptions.loadGame(flags);
        Scenario scenario = ScenarioReader.read(flags, game, GameOptions.loaderOf(game, flags));
        long seed = scenario.seed().orElseGet(() -> ThreadLocalRandom.current().nextLong(RANDOM_SEEDS));
        RunPlan plan = new RunPlan(scenario, game, flags.find(SHARD).orElse(Shard.WHOLE), seed, flags.get(JOIN_RATE));
        checkSearch(flags, plan);
        Progress progress = new Progress(terminal.err(), terminal.live());
        RunRecording recording = new RunRecording(flags, progress);
        Target target = target(flags, HostOptions.key(flags), plan, progress, recording);
        recording.check();
        ReportFiles files = new ReportFiles(flags);

        ScenarioRunner runner = new ScenarioRunner(
                name(),
                flags.find(RUN_ID).orElse(""),
                target,
                progress,
                terminal.interruption().get());
        progress.say("seed " + seed);
        int most = flags.get(MAX_BOTS);
        Report report = flags.get(FIND_LIMIT)
                ? LimitSearch.find(
                        Math.min(most, scenario.stages().peak()), most, bots -> runner.run(plan.steady(bots)), progress)
                : runner.run(plan);
        recording.failure().ifPresent(report.results()::failOutput);
        return terminal.publish(report, files);
    }

    /** A server of our own, which has room for all the bots unless a flag limits it. */
    static Target ownServer(String name, Configuration flags, LoadedGame game, Function<ServerSetup, Harness> opener) {
        ServerSetup loaded = GameOptions.serverSetup(flags, game, 0);
        return new Target(List.of(name), GameOptions.describe(loaded), (bots, seed) -> {
            ServerSettings roomy = GameOptions.serverSettings(GameOptions.withRoomFor(bots, flags));
            return opener.apply(loaded.withSettings(roomy).withSeed(seed));
        });
    }

    private static void checkSearch(Configuration flags, RunPlan plan) {
        if (!flags.get(FIND_LIMIT)) {
            flags.refuse(List.of(MAX_BOTS), "goes with --find-limit");
        } else if (plan.scenario().thresholds().isEmpty()) {
            throw new UsageException(
                    "--find-limit needs a threshold to break, as in --threshold 'input_starved_pct<2'");
        } else if (flags.isGiven(RunRecording.RECORD)) {
            throw new UsageException("--record does not go with --find-limit, which makes many runs");
        } else if (plan.shard().count() > 1) {
            throw new UsageException("--find-limit cannot be split with --shard, as no shard sees the whole result");
        }
    }
}
