import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures one server that has a core to itself, and the yardsticks that it is set against. */
final class SoloRun {
    private SoloRun() {}

    /** The kernel's cost for a workload's packets, in microseconds per player-second. */
    static double floor(Workload load) throws Exception {
        String output = ChildProcess.run(List.of(
                ChildProcess.WORK.resolve("udp_floor"), load.players(), load.inputRate(), load.snapshotRate(), 5));
        return Double.parseDouble(ChildProcess.find(output, "([\\d.]+) us CPU per player-second"));
    }

    /** Runs a shell command that measures another server, and reads its figures. */
    static Map<String, Double> peer(String command) throws Exception {
        String output = ChildProcess.run(List.of("sh", "-c", command));
        return Map.of(
                "cpu", Double.parseDouble(ChildProcess.find(output, "us/player-s=([\\d.]+)")),
                "down", Double.parseDouble(ChildProcess.find(output, "downB/s=([\\d.]+)")));
    }

    /** Seconds from starting a server with no flags but its port, on one core, until it listens. */
    static double startUp(Program program) throws Exception {
        long startNanos = System.nanoTime();
        try (ServerProcess server = new ServerProcess(program)) {
            server.address();
            return (System.nanoTime() - startNanos) / 1e9;
        }
    }

    static Map<String, Double> measure(Program program, Workload load, Schedule schedule) throws Exception {
        try (ServerProcess server = new ServerProcess(program, load);
                SwarmProcess swarm =
                        SwarmProcess.start(Program.of(Jar.BOTS.ofCheckout()), load, schedule, List.of(server))) {
            server.awaitPlayers(load.players(), swarm);
            Thread.sleep(1000L * schedule.warmUpSeconds());
            ServerProcess.Metrics before = server.metrics();
            List<Usage> usages = Usage.over(schedule.measuredSeconds(), server, swarm);
            ServerProcess.Metrics after = server.metrics();
            SwarmProcess.Report report = swarm.awaitReport();

            double lateTicks = after.since(before, "tick_overruns_total") + after.since(before, "ticks_skipped_total");
            Map<String, Double> figures = new HashMap<>();
            figures.put("cpu", usages.get(0).microsPerPlayerSecond(load.players()));
            figures.put("rss", usages.get(0).rssMegabytes());
            figures.put("server", 100 * usages.get(0).coreShare());
            figures.put("swarm", 100 * usages.get(1).coreShare());
            figures.put("onTime", 100 * (1 - lateTicks / after.since(before, "ticks_total")));
            figures.put("down", report.metric("down_bytes_per_s"));
            figures.put("up", report.metric("up_bytes_per_s"));
            figures.put("starved", report.metric("input_starved_pct"));
            figures.put("glitch", report.metric("glitch_pct"));
            figures.put("faults", report.dropsAndGhosts());
            figures.put("missed", report.missedPercent());
            return figures;
        }
    }
}
