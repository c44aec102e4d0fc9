package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.server.config.Values;
import dev.backblast.internal.swarm.plan.Draft;
import dev.backblast.internal.swarm.plan.Profile;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.ScenarioFile;
import dev.backblast.internal.swarm.plan.Vocabulary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a run. Each overrides what a scenario file says. */
final class ScenarioOptions {
    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description = "Groups, stages and thresholds in TOML. Flags override it.")
    private @Nullable Path file;

    @Option(names = "--bots", paramLabel = "N", description = "How many, over all shards. Default: 16.")
    private @Nullable String bots;

    @Option(
            names = "--duration",
            paramLabel = "DURATION",
            description = "Counts from when the bots are in, and includes the warm-up. Default: 30s.")
    private @Nullable Duration duration;

    @Option(names = "--warmup", paramLabel = "DURATION", description = "The start, which is not measured. Default: 2s.")
    private @Nullable Duration warmup;

    @Option(
            names = "--behavior",
            paramLabel = "NAME",
            description = "In the arena: fighter (the default), runner, gunner or cheater.")
    private @Nullable String behavior;

    @Option(
            names = "--link",
            paramLabel = "SPEC",
            description = "The network, each way: a preset (lan, broadband, wifi, lte, congested), key=value pairs"
                    + " (delay, jitter, loss, burst, stall, outage, duplicate, reorder, trace), or both.")
    private @Nullable String link;

    @Option(names = "--uplink", paramLabel = "SPEC", description = "Replaces --link from the bot to the server.")
    private @Nullable String uplink;

    @Option(names = "--downlink", paramLabel = "SPEC", description = "Replaces --link from the server to the bot.")
    private @Nullable String downlink;

    @Option(names = "--input-rate", paramLabel = "N", description = "Input packets per second. Default: 60.")
    private @Nullable String inputRate;

    @Option(
            names = "--interp-back-time",
            paramLabel = "DURATION",
            description = "How far in the past other players are drawn. Default: 100ms.")
    private @Nullable String backTime;

    @Option(
            names = "--churn",
            paramLabel = "DURATION",
            description = "Each bot leaves after about this long, and a new one joins. Default: never.")
    private @Nullable String churn;

    @Option(names = "--room", paramLabel = "NAME", description = "The room to ask for. Default: any.")
    private @Nullable String room;

    @Option(names = "--seed", paramLabel = "N", description = "For the bots and the links. Default: random, printed.")
    private @Nullable String seed;

    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    Scenario scenario(Vocabulary vocabulary, List<Threshold> thresholds) {
        LinkSpec bothWays = Flags.parseIfGiven("--link", link, LinkSpec::parse);
        Profile profile = new Profile(
                Flags.parseIfGiven("--behavior", behavior, vocabulary::behavior),
                uplink == null ? bothWays : Flags.parseIfGiven("--uplink", uplink, LinkSpec::parse),
                downlink == null ? bothWays : Flags.parseIfGiven("--downlink", downlink, LinkSpec::parse),
                Flags.parseIfGiven(
                        "--input-rate",
                        inputRate,
                        Values.integer(ClientSettings.MIN_INPUT_RATE, ClientSettings.MAX_INPUT_RATE)),
                Flags.parseIfGiven("--interp-back-time", backTime, Profile::parseBackTime),
                Flags.parseIfGiven("--churn", churn, Profile::parseChurn),
                Flags.parseIfGiven("--room", room, Profile::parseRoom));
        Integer population = Flags.parseIfGiven("--bots", bots, Values.integer(1, Scenario.MAX_BOTS));
        Draft flags = new Draft(
                "",
                population,
                duration,
                warmup,
                Flags.parseIfGiven("--seed", seed, Draft::parseSeed),
                profile,
                List.of(),
                List.of(),
                thresholds);
        return (file == null ? Draft.EMPTY : ScenarioFile.read(file, vocabulary)).with(flags, vocabulary);
    }
}
