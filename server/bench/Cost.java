import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Chooses the workloads, takes turns between the floor and the server so that both meet the same noise, and prints. */
@Command(name = "cost", description = "Measures what a player costs the server, and prints Markdown.")
public final class Cost implements Callable<Integer> {
    private static final String JAVA = Rig.java(System.getProperty("java.home"));

    @Option(names = "--players", description = "Default: ${DEFAULT-VALUE}.")
    int players = 1000;

    @Option(names = "--rounds", description = "Of the main workload; the median counts. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--warmup", description = "Seconds once the bots are in. Default: ${DEFAULT-VALUE}.")
    int warmUp = 30;

    @Option(names = "--seconds", description = "Seconds measured in each run. Default: ${DEFAULT-VALUE}.")
    int seconds = 20;

    @Option(names = "--variants", description = "Also runs other sizes, rooms, rates, NIO and a small socket buffer.")
    boolean variants;

    @Option(names = "--other-jdk", paramLabel = "HOME", description = "Also runs the server on this JDK.")
    String otherJdk;

    @Option(names = "--crowds", split = ",", description = "Also runs these populations, to find the largest.")
    List<Integer> crowds = new ArrayList<>();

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
        Rig rig = new Rig(warmUp, seconds);
        try {
            if (rounds > 0) {
                printMain(rig);
            }
            printVariants(rig);
            return 0;
        } catch (IOException e) {
            System.err.println("cost: " + e.getMessage());
            return 1;
        }
    }

    private void printMain(Rig rig) throws Exception {
        List<Map<String, Double>> ours = new ArrayList<>();
        List<Map<String, Double>> peers = new ArrayList<>();
        for (int round = 1; round <= rounds; round++) {
            Map<String, Double> run = besideTheFloor(rig, workload("round " + round, players));
            run.put("start", rig.startUp(JAVA));
            ours.add(run);
            if (peer != null) {
                Map<String, Double> theirs = new HashMap<>(rig.peer(peer));
                theirs.put("ratio", theirs.get("cpu") / run.get("floor"));
                peers.add(theirs);
            }
        }
        System.out.println("| Figure | Median | Range |\n|---|---|---|");
        row("Kernel floor, µs per player-second", "%.0f", ours, "floor");
        row("Server CPU, µs per player-second", "%.0f", ours, "cpu");
        row("Server CPU over the floor", "%.2f×", ours, "ratio");
        row("Bytes/s down per client", "%.0f", ours, "down");
        row("Bytes/s up per client", "%.0f", ours, "up");
        row("Ticks finished within their 16.7 ms", "%.2f%%", ours, "onTime");
        row("Peak server memory (RSS), MB", "%.0f", ours, "rss");
        row("Start until `listening on`, s", "%.2f", ours, "start");
        row("The swarm's share of its core", "%.0f%%", ours, "swarm");
        row("Ticks that the swarm missed", "%.2f%%", ours, "missed");
        if (peer != null) {
            row("Peer: CPU, µs per player-second", "%.0f", peers, "cpu");
            row("Peer: CPU over the floor", "%.1f×", peers, "ratio");
            row("Peer: bytes/s down per client", "%.0f", peers, "down");
        }
        System.out.println();
    }

    private void printVariants(Rig rig) throws Exception {
        List<Rig.Workload> loads = new ArrayList<>();
        if (variants) {
            loads.add(workload("A tenth of the players", players / 10));
            // A bot's work grows with its room, so one core drives fewer of them.
            loads.add(workload("Rooms of 16", 256));
            loads.add(workload("Rooms of 64", 256, "--room-size", "64"));
            loads.add(workload("Rooms of 128", 256, "--room-size", "128"));
            loads.add(new Rig.Workload("60 in, 30 out", players, 60, 30, JAVA, List.of()));
            loads.add(workload("NIO", players, "--transport", "nio"));
            loads.add(workload("208 KB socket buffer", players, "--socket-buffer", "208k"));
        }
        if (otherJdk != null) {
            loads.add(new Rig.Workload("The other JDK", players, 30, 20, Rig.java(otherJdk), List.of()));
        }
        crowds.forEach(crowd -> loads.add(workload("A crowd", crowd)));
        if (!loads.isEmpty()) {
            System.out.println(
                    "| Variant | Players | µs per player-second | Over the floor | Down B/s | Up B/s | Ticks on time"
                            + " | RSS MB | Server core | Swarm core | Swarm missed | Starved | Glitches | Drops and ghosts |");
            System.out.println("|---".repeat(14) + "|");
        }
        for (Rig.Workload load : loads) {
            Map<String, Double> run = besideTheFloor(rig, load);
            System.out.printf(
                    "| %s | %d | %.0f | %.2f× | %.0f | %.0f | %.2f%% | %.0f | %.0f%% | %.0f%% | %.2f%% | %.2f%% | %.3f%% | %.0f |%n",
                    load.name(),
                    load.players(),
                    run.get("cpu"),
                    run.get("ratio"),
                    run.get("down"),
                    run.get("up"),
                    run.get("onTime"),
                    run.get("rss"),
                    run.get("server"),
                    run.get("swarm"),
                    run.get("missed"),
                    run.get("starved"),
                    run.get("glitch"),
                    run.get("faults"));
        }
    }

    private static Map<String, Double> besideTheFloor(Rig rig, Rig.Workload load) throws Exception {
        System.err.println("cost: " + load.name() + ", " + load.players() + " players");
        double floor = rig.floor(load);
        Map<String, Double> run = new HashMap<>(rig.measure(load));
        run.put("floor", floor);
        run.put("ratio", run.get("cpu") / floor);
        return run;
    }

    private static Rig.Workload workload(String name, int count, String... serverFlags) {
        return new Rig.Workload(name, count, 30, 20, JAVA, List.of(serverFlags));
    }

    private static void row(String label, String format, List<Map<String, Double>> runs, String key) {
        double[] sorted =
                runs.stream().mapToDouble(run -> run.get(key)).sorted().toArray();
        System.out.printf(
                "| %s | " + format + " | " + format + " to " + format + " |%n",
                label,
                sorted[sorted.length / 2],
                sorted[0],
                sorted[sorted.length - 1]);
    }
}
