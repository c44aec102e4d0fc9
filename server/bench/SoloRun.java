import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the processes of one measurement: the server on the first core, and its load on the second. */
final class Rig {
    private static final Path ROOT = Path.of(System.getProperty("root"));
    private static final Path WORK = Path.of(System.getProperty("work"));
    private static final int JOIN_RATE = 200;

    /** One workload. The server's JVM gets no flags. */
    record Workload(String name, int players, int inputRate, int snapshotRate, String java, List<String> serverFlags) {}

    private final int warmUpSeconds;
    private final int seconds;

    Rig(int warmUpSeconds, int seconds) {
        this.warmUpSeconds = warmUpSeconds;
        this.seconds = seconds;
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    }

    static String java(String home) {
        return Path.of(home, "bin", "java").toString();
    }

    /** The kernel's cost for a workload's packets, in microseconds per player-second. */
    double floor(Workload load) throws Exception {
        String output = run(List.of(WORK.resolve("udp_floor"), load.players, load.inputRate, load.snapshotRate, 5));
        return Double.parseDouble(find(output, "([\\d.]+) us CPU per player-second"));
    }

    /** Runs a shell command that measures another server, and reads its figures. */
    Map<String, Double> peer(String command) throws Exception {
        String output = run(List.of("sh", "-c", command));
        return Map.of(
                "cpu", Double.parseDouble(find(output, "us/player-s=([\\d.]+)")),
                "down", Double.parseDouble(find(output, "downB/s=([\\d.]+)")));
    }

    /** Seconds from starting a server with no flags but its port, on one core, until it listens. */
    double startUp(String java) throws Exception {
        long start = System.nanoTime();
        Process server = startServer(java, List.of());
        try {
            awaitLog(server, "listening on (\\S+)");
            return (System.nanoTime() - start) / 1e9;
        } finally {
            stop(server);
        }
    }

    Map<String, Double> measure(Workload load) throws Exception {
        List<Object> flags = new ArrayList<>(List.of("--admin", "127.0.0.1:0", "--max-players", load.players));
        flags.addAll(List.of("--snapshot-rate", load.snapshotRate));
        flags.addAll(load.serverFlags);
        Process server = startServer(load.java, flags);
        Process swarm = null;
        try {
            String address = awaitLog(server, "listening on (\\S+)");
            URI metrics = URI.create(awaitLog(server, "Admin port at (\\S+)") + "metrics");
            swarm = startSwarm(load, address);
            for (int wait = 0; metric(scrape(metrics), "backblast_players") < load.players; wait++) {
                if (!swarm.isAlive() || wait > 120) {
                    throw new IOException("the bots did not get in: " + Files.readString(WORK.resolve("swarm.log")));
                }
                Thread.sleep(1000);
            }
            Thread.sleep(1000L * warmUpSeconds);
            return measure(load, server, swarm, metrics);
        } finally {
            if (swarm != null) {
                stop(swarm);
            }
            stop(server);
        }
    }

    private Map<String, Double> measure(Workload load, Process server, Process swarm, URI metrics) throws Exception {
        String before = scrape(metrics);
        long start = System.nanoTime();
        double serverCpu = cpuSeconds(server);
        double swarmCpu = cpuSeconds(swarm);
        Thread.sleep(1000L * seconds);
        serverCpu = cpuSeconds(server) - serverCpu;
        swarmCpu = cpuSeconds(swarm) - swarmCpu;
        double elapsed = (System.nanoTime() - start) / 1e9;
        String after = scrape(metrics);
        String status = Files.readString(Path.of("/proc/" + server.pid() + "/status"));
        swarm.waitFor(2, TimeUnit.MINUTES);
        JsonObject report = JsonParser.parseString(Files.readString(WORK.resolve("report.json")))
                .getAsJsonObject();
        JsonObject felt = report.getAsJsonObject("metrics");
        double late = growth(before, after, "tick_overruns_total") + growth(before, after, "ticks_skipped_total");
        return Map.ofEntries(
                Map.entry("cpu", 1e6 * serverCpu / elapsed / load.players),
                Map.entry("server", 100 * serverCpu / elapsed),
                Map.entry("swarm", 100 * swarmCpu / elapsed),
                Map.entry("onTime", 100 * (1 - late / growth(before, after, "ticks_total"))),
                Map.entry("rss", Double.parseDouble(find(status, "VmHWM:\\s*(\\d+)")) / 1024),
                Map.entry("down", felt.get("down_bytes_per_s").getAsDouble()),
                Map.entry("up", felt.get("up_bytes_per_s").getAsDouble()),
                Map.entry("starved", felt.get("input_starved_pct").getAsDouble()),
                Map.entry("glitch", felt.get("glitch_pct").getAsDouble()),
                Map.entry(
                        "faults",
                        felt.get("bots_dropped").getAsDouble()
                                + felt.get("shots_ghost").getAsDouble()),
                Map.entry(
                        "missed",
                        report.getAsJsonObject("timing")
                                .get("generator_missed_pct")
                                .getAsDouble()));
    }

    private Process startSwarm(Workload load, String address) throws IOException {
        Files.deleteIfExists(WORK.resolve("report.json"));
        return start(
                "swarm.log",
                List.of(
                        "taskset",
                        "-c",
                        1,
                        java(System.getProperty("java.home")),
                        "-jar",
                        ROOT.resolve("client-bot/target/backblast-bots.jar"),
                        "swarm",
                        "--server",
                        address,
                        "--bots",
                        load.players,
                        "--input-rate",
                        load.inputRate,
                        "--join-rate",
                        JOIN_RATE,
                        "--warmup",
                        warmUpSeconds + "s",
                        "--duration",
                        (warmUpSeconds + seconds + 3) + "s",
                        "--json",
                        WORK.resolve("report.json")));
    }

    private static Process startServer(String java, List<Object> flags) throws IOException {
        List<Object> command = new ArrayList<>(List.of(
                "taskset",
                "-c",
                0,
                java,
                "-jar",
                ROOT.resolve("server/target/backblast-server.jar"),
                "server",
                "--bind",
                "127.0.0.1:0"));
        command.addAll(flags);
        return start("server.log", command);
    }

    private static Process start(String log, List<?> command) throws IOException {
        return new ProcessBuilder(command.stream().map(String::valueOf).toList())
                .redirectErrorStream(true)
                .redirectOutput(WORK.resolve(log).toFile())
                .start();
    }

    private static String run(List<?> command) throws Exception {
        Process process = start("run.log", command);
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            stop(process);
        }
        return Files.readString(WORK.resolve("run.log"));
    }

    private static void stop(Process process) throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    private static String awaitLog(Process server, String regex) throws Exception {
        for (int wait = 0; wait < 3000 && server.isAlive(); wait++) {
            if (Pattern.compile(regex + "\n")
                    .matcher(Files.readString(WORK.resolve("server.log")))
                    .find()) {
                break;
            }
            Thread.sleep(5);
        }
        return find(Files.readString(WORK.resolve("server.log")), regex);
    }

    private static double cpuSeconds(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    private static String scrape(URI metrics) throws IOException {
        try (InputStream in = metrics.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static double growth(String before, String after, String name) throws IOException {
        return metric(after, "backblast_" + name) - metric(before, "backblast_" + name);
    }

    private static double metric(String scraped, String name) throws IOException {
        return Double.parseDouble(find(scraped, "(?m)^" + name + " (\\S+)"));
    }

    private static String find(String text, String regex) throws IOException {
        Matcher match = Pattern.compile(regex).matcher(text);
        if (!match.find()) {
            throw new IOException("expected /" + regex + "/ in: " + text.strip());
        }
        return match.group(1);
    }
}
