import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of the cost benchmark. */
@Command(
        name = "cost",
        description = "Measures what a player costs the server, or compares two builds, and prints Markdown.",
        sortOptions = false,
        footer = {
            "%nA BUILD is a runnable jar, or a git revision to build one from.%n%nExamples:",
            "  cost --paired HEAD~1",
            "  cost --paired HEAD --jar HEAD --jvm='-Xmn8m'",
            "  cost --paired-start HEAD~1",
            "  cost --peer server/bench/colyseus/run",
            "  cost --paired-swarm before/backblast-bots.jar"
        })
public final class Cost implements Callable<Integer> {
    @Option(
            names = "--players",
            description = "Default: 1000, or 448 for each paired server, or 256 for each paired swarm.")
    Integer players;

    @Option(names = "--rounds", description = "Default: 3, of which the median counts, or 4 when paired, or 15 starts.")
    Integer rounds;

    @Option(names = "--warmup", description = "Seconds once the bots are in. Default: ${DEFAULT-VALUE}.")
    int warmUp = 30;

    @Option(names = "--seconds", description = "Seconds measured in each run. Default: ${DEFAULT-VALUE}.")
    int seconds = 20;

    @Option(
            names = "--paired",
            paramLabel = "BUILD",
            description = "Runs this server and that one at once on one core.")
    String otherServer;

    @Option(
            names = "--loaded-by",
            paramLabel = "BUILD",
            description = "Loads the --paired server with that swarm, for an older wire version.")
    String othersLoad;

    @Option(
            names = "--paired-swarm",
            paramLabel = "BUILD",
            description = "Runs this swarm and that one at once on one core.")
    String otherSwarm;

    @Option(names = "--paired-start", paramLabel = "BUILD", description = "Starts this server and that one by turns.")
    String otherStart;

    @Option(names = "--recording", description = "Pairs a server that records every room with one that does not.")
    boolean recording;

    @Option(names = "--jar", paramLabel = "BUILD", description = "What to measure in place of this checkout.")
    String build;

    @Option(
            names = "--jvm",
            paramLabel = "FLAGS",
            split = " +",
            splitSynopsisLabel = " ",
            description = "For this side's JVM.")
    List<String> jvmFlags = new ArrayList<>();

    @Option(
            names = "--other-jvm",
            paramLabel = "FLAGS",
            split = " +",
            splitSynopsisLabel = " ",
            description = "For the JVM of a pair's other side.")
    List<String> otherJvmFlags = new ArrayList<>();

    @Option(
            names = "--other-jdk",
            paramLabel = "HOME",
            description = "Runs a pair's other side on this JDK. With no pair, also runs the server on it.")
    Path otherJdk;

    @Option(names = "--variants", description = "Also runs other sizes, rooms, rates, NIO and a small socket buffer.")
    boolean variants;

    @Option(names = "--crowds", split = ",", description = "Also runs these populations, to find the largest.")
    List<Integer> crowds = new ArrayList<>();

    @Option(
            names = "--via",
            split = ",",
            description = "Also runs over these, as in udp,webtransport,websocket. A pair runs over the first.")
    List<String> vias = new ArrayList<>();

    @Option(
            names = "--peer",
            paramLabel = "COMMAND",
            description = "Runs in each round, and prints us/player-s=N and downB/s=N of another server.")
    String peer;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Cost()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        long pairs = Stream.of(otherServer, otherSwarm, otherStart)
                        .filter(Objects::nonNull)
                        .count()
                + (recording ? 1 : 0);
        boolean paired = pairs > 0;
        if (pairs > 1) {
            return fail(2, "give only one of --paired, --paired-swarm, --paired-start and --recording");
        }
        if (paired && (variants || !crowds.isEmpty() || peer != null || requireNonNullElse(rounds, 1) < 1)) {
            return fail(2, "a pair needs a round at least, and takes no --variants, --crowds or --peer");
        }
        if (othersLoad != null && otherServer == null) {
            return fail(2, "--loaded-by goes with --paired");
        }
        if (recording && (otherJdk != null || !otherJvmFlags.isEmpty())) {
            return fail(2, "--recording runs both sides alike, and takes no --other-jdk or --other-jvm");
        }
        if (!paired && !otherJvmFlags.isEmpty()) {
            return fail(2, "--other-jvm needs a pair");
        }
        try {
            if (otherServer != null) {
                printPaired(Jar.SERVER, otherServer, requireNonNullElse(players, 448));
            } else if (otherSwarm != null) {
                printPaired(Jar.BOTS, otherSwarm, requireNonNullElse(players, 256));
            } else if (otherStart != null) {
                new StartTable(thisSide(Jar.SERVER), otherSide(Jar.SERVER, otherStart))
                        .print(requireNonNullElse(rounds, 15));
            } else if (recording) {
                new RecordingCost(thisSide(Jar.SERVER), requireNonNullElse(players, 448), new Schedule(warmUp, seconds))
                        .print(requireNonNullElse(rounds, 4));
            } else {
                printSolo(requireNonNullElse(players, 1000), requireNonNullElse(rounds, 3));
            }
            return 0;
        } catch (IOException e) {
            return fail(1, e.getMessage());
        }
    }

    private void printSolo(int population, int mainRounds) throws Exception {
        SoloTables tables = new SoloTables(thisSide(Jar.SERVER), new Schedule(warmUp, seconds));
        if (mainRounds > 0) {
            tables.printMain(population, mainRounds, peer);
        }
        tables.printVariants(population, variants, otherJdk, crowds, vias);
    }

    private void printPaired(Jar jar, String otherBuild, int playersEach) throws Exception {
        Program other = otherSide(jar, otherBuild);
        Optional<Program> swarm =
                othersLoad == null ? Optional.empty() : Optional.of(Program.of(Jar.BOTS.of(othersLoad)));
        new PairedTable(
                        jar,
                        thisSide(jar),
                        other,
                        swarm,
                        Workload.of("Paired", playersEach).via(vias.isEmpty() ? "udp" : vias.get(0)),
                        new Schedule(warmUp, seconds))
                .print(requireNonNullElse(rounds, 4));
    }

    private Program thisSide(Jar jar) throws Exception {
        return new Program(build == null ? jar.ofCheckout() : jar.of(build), Program.THIS_JDK, jvmFlags);
    }

    private Program otherSide(Jar jar, String otherBuild) throws Exception {
        return new Program(jar.of(otherBuild), requireNonNullElse(otherJdk, Program.THIS_JDK), otherJvmFlags);
    }

    private static int fail(int exitCode, String message) {
        System.err.println("cost: " + message);
        return exitCode;
    }
}
