package dev.backblast.internal.swarm.cli;

import dev.backblast.game.Field;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.files.KeyFiles;
import dev.backblast.internal.netcode.Key;
import dev.backblast.internal.netcode.Netcode;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.report.run.Report;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.GameOptions;
import dev.backblast.internal.server.config.Values;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.LimitSearch;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Runner;
import dev.backblast.internal.swarm.Target;
import dev.backblast.internal.swarm.embedded.Embedded;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.Shard;
import dev.backblast.internal.swarm.plan.Vocabulary;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code swarm} and {@code simulate} share, which is all but the {@link Venue}. */
@Command(
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExit codes: 0 passed, 1 the run failed, 2 bad usage, 99 a threshold broke.%n%nExamples:%n")
abstract class RunCommand implements Callable<Integer> {
    /** Short enough to type, and to survive any JSON parser. */
    private static final long RANDOM_SEEDS = 1_000_000_000;

    private static final int DEFAULT_MAX_BOTS = 10_000;

    private final Terminal terminal;
    private final Progress progress;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ScenarioOptions scenarioOptions = new ScenarioOptions();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Option(
            names = "--find-limit",
            description = "Start at --bots and grow the population until a threshold breaks. Each size runs for"
                    + " --duration.")
    private boolean findLimit;

    @Option(names = "--max-bots", paramLabel = "N", description = "Where --find-limit stops. Default: 10000.")
    private @Nullable String maxBots;

    @Option(names = "--join-rate", paramLabel = "N", description = "The most joins per second. Default: 200.")
    private String joinRate = "200";

    @Option(names = "--shard", paramLabel = "I/N", description = "Run part I, from 0, of N. 'merge' joins the parts.")
    private String shardText = "0/1";

    @Option(names = "--run-id", paramLabel = "TEXT", description = "'merge' refuses shards whose run ids differ.")
    private String runId = "";

    @Option(names = "--key-file", paramLabel = "FILE", description = "The server's key. Default: the development key.")
    private @Nullable Path keyFile;

    @Option(
            names = "--protocol-id",
            paramLabel = "N",
            converter = Cli.ProtocolId.class,
            description = "The server's protocol id, if it is not the default.")
    private long protocolId = Netcode.DEFAULT_PROTOCOL_ID;

    @Mixin
    private GameOptions gameOptions = new GameOptions();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
        progress = new Progress(terminal.err(), terminal.live());
    }

    /** Checks the flags that say where to play. */
    abstract Target target(Key key, long protocol, LoadedGame game);

    @Override
    public Integer call() {
        LoadedGame game = gameOptions.loadGame();
        Behaviors behaviors = new Behaviors(game.name(), gameOptions.loaderOf(game));
        Vocabulary vocabulary = new Vocabulary(
                behaviors, game.schema().scores().stream().map(Field::name).toList());
        Scenario scenario = scenarioOptions.scenario(vocabulary, reports.thresholds());
        Shard shard = Flags.parse("--shard", shardText, Shard::parse);
        int joinsPerSecond = Flags.parse("--join-rate", joinRate, Values.integer(1, Scenario.MAX_BOTS));
        int ceiling = checkSearch(scenario, shard);
        Target target = target(keyFile == null ? Key.DEVELOPMENT : KeyFiles.read(keyFile), protocolId, game);
        ReportFiles files = reports.files(Stream.concat(scenarioOptions.file().stream(), Stream.ofNullable(keyFile))
                .toList());

        long seed = scenario.seed().orElseGet(() -> ThreadLocalRandom.current().nextLong(RANDOM_SEEDS));
        Runner runner = new Runner(
                Objects.requireNonNull(spec).name(),
                runId,
                game,
                vocabulary,
                target,
                shard,
                seed,
                joinsPerSecond,
                progress,
                terminal.interruption().get());
        progress.say("seed " + seed);
        Report report = findLimit
                ? LimitSearch.find(
                        Math.min(ceiling, scenario.stages().peak()),
                        ceiling,
                        bots -> runner.run(scenario.steady(bots)),
                        progress)
                : runner.run(scenario);
        return ReportOptions.publish(report, files, terminal);
    }

    /** A target with a server of our own, which has room for all the bots unless a flag limits it. */
    final Target ownServer(String name, LoadedGame game, Function<Embedded, Target.Venues> start) {
        Embedded server = new Embedded(gameOptions.settings(), game);
        Target.Venues venues =
                (bots, seed, shown) -> start.apply(gameOptions.isMaxPlayersGiven() ? server : server.withRoomFor(bots))
                        .open(bots, seed, shown);
        return new Target(List.of(name), server.describe(), venues);
    }

    /** Refuses flags that would have no effect. */
    final void refuse(Stream<String> flags, String why) {
        flags.filter(Objects.requireNonNull(spec).commandLine().getParseResult()::hasMatchedOption)
                .findFirst()
                .ifPresent(flag -> {
                    throw new UsageException(flag + " " + why);
                });
    }

    final List<String> serverFlagsGiven() {
        return gameOptions.serverOnlyFlagsGiven();
    }

    private int checkSearch(Scenario scenario, Shard shard) {
        if (!findLimit) {
            refuse(Stream.of("--max-bots"), "goes with --find-limit");
        } else if (scenario.thresholds().isEmpty()) {
            throw new UsageException(
                    "--find-limit needs a threshold to break, as in --threshold 'input_starved_pct<2'");
        } else if (shard.count() > 1) {
            throw new UsageException("--find-limit cannot be split with --shard, as no shard sees the whole result");
        }
        return maxBots == null
                ? DEFAULT_MAX_BOTS
                : Flags.parse("--max-bots", maxBots, Values.integer(1, Scenario.MAX_BOTS));
    }
}
