import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints the tables of solo runs. The floor and the server take turns, so that both meet the same noise. */
record SoloTables(Program server, Schedule schedule) {
    /** A swarm that missed this much offered less load than it claims, so the server's figures flatter it. */
    private static final int MISSED_PERCENT_THAT_FAILS = 5;

    private record Variant(Program server, Workload load) {}

    void printMain(int players, int rounds, String peer) throws Exception {
        List<Map<String, Double>> ours = new ArrayList<>();
        List<Map<String, Double>> peers = new ArrayList<>();
        for (int round = 1; round <= rounds; round++) {
            Map<String, Double> run = besideTheFloor(server, Workload.of("round " + round, players));
            run.put("start", SoloRun.startUp(server));
            ours.add(run);
            if (peer != null) {
                Map<String, Double> theirs = new HashMap<>(SoloRun.peer(peer));
                theirs.put("ratio", theirs.get("cpu") / run.get("floor"));
                peers.add(theirs);
            }
        }
        List<Map<String, Double>> held = ours.stream()
                .filter(run -> run.get("missed") < MISSED_PERCENT_THAT_FAILS)
                .toList();
        System.out.println("| Figure | Median | Range |\n|---|---|---|");
        row("Kernel floor, µs per player-second", "%.0f", held, "floor");
        row("Server CPU, µs per player-second", "%.0f", held, "cpu");
        row("Server CPU over the floor", "%.2f×", held, "ratio");
        row("Bytes/s down per client", "%.0f", held, "down");
        row("Bytes/s up per client", "%.0f", held, "up");
        row("Ticks finished within their 16.7 ms", "%.2f%%", held, "onTime");
        row("Peak server memory (RSS), MB", "%.0f", held, "rss");
        row("Start until `listening on`, s", "%.2f", held, "start");
        row("The swarm's share of its core", "%.0f%%", ours, "swarm");
        row("Ticks that the swarm missed", "%.2f%%", ours, "missed");
        if (peer != null) {
            row("Peer: CPU, µs per player-second", "%.0f", peers, "cpu");
            row("Peer: CPU over the floor", "%.1f×", peers, "ratio");
            row("Peer: bytes/s down per client", "%.0f", peers, "down");
        }
        System.out.printf("%n%d of %d rounds held, and only those count for the server.%n%n", held.size(), rounds);
    }

    void printVariants(int players, boolean standardOnes, Path otherJdk, List<Integer> crowds, List<String> vias)
            throws Exception {
        List<Variant> variants = new ArrayList<>();
        if (standardOnes) {
            standardVariants(players).forEach(load -> variants.add(new Variant(server, load)));
        }
        if (otherJdk != null) {
            Program onOtherJdk = new Program(server.jar(), otherJdk, server.jvmFlags());
            variants.add(new Variant(onOtherJdk, Workload.of("The other JDK", players)));
        }
        crowds.forEach(crowd -> variants.add(new Variant(server, Workload.of("A crowd", crowd))));
        vias.forEach(via ->
                variants.add(new Variant(server, Workload.of("Players", players).via(via))));
        if (!variants.isEmpty()) {
            System.out.println(
                    "| Variant | Players | µs per player-second | Over the floor | Down B/s | Up B/s | Ticks on time"
                            + " | RSS MB | Server core | Swarm core | Swarm missed | Starved | Glitches | Drops and ghosts |");
            System.out.println("|---".repeat(14) + "|");
        }
        for (Variant variant : variants) {
            Workload load = variant.load();
            Map<String, Double> run = besideTheFloor(variant.server(), load);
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

    private static List<Workload> standardVariants(int players) {
        return List.of(
                Workload.of("A tenth of the players", players / 10),
                // A bot's work grows with its room, so one core drives fewer of them.
                Workload.of("Rooms of 16", 256),
                Workload.of("Rooms of 64", 256, "--room-size", "64"),
                Workload.of("Rooms of 128", 256, "--room-size", "128"),
                new Workload("60 in, 30 out", players, 60, 30, List.of(), "udp"),
                Workload.of("NIO", players, "--transport", "nio"),
                Workload.of("208 KB socket buffer", players, "--socket-buffer", "208k"));
    }

    private Map<String, Double> besideTheFloor(Program program, Workload load) throws Exception {
        System.err.println("cost: " + load.name() + ", " + load.players() + " players");
        double floor = SoloRun.floor(load);
        Map<String, Double> run = new HashMap<>(SoloRun.measure(program, load, schedule));
        run.put("floor", floor);
        run.put("ratio", run.get("cpu") / floor);
        return run;
    }

    private static void row(String label, String format, List<Map<String, Double>> runs, String key) {
        if (runs.isEmpty()) {
            return;
        }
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
