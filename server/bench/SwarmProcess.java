import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A swarm on the second core, which brings a workload to each of its servers and ends by itself. */
final class SwarmProcess extends ChildProcess {
    /** The bots play on for this long, since a measurement starts a little after they are in. */
    private static final int SPARE_SECONDS = 5;

    private final Path reportFile;

    /** The swarm's JSON report. */
    record Report(JsonObject json) {
        double metric(String name) {
            return json.getAsJsonObject("metrics").get(name).getAsDouble();
        }

        double missedPercent() {
            return json.getAsJsonObject("timing").get("generator_missed_pct").getAsDouble();
        }

        double dropsAndGhosts() {
            return metric("bots_dropped") + metric("shots_ghost");
        }
    }

    private SwarmProcess(List<?> command, Path reportFile) throws IOException {
        super(command);
        this.reportFile = reportFile;
    }

    static SwarmProcess start(Program program, Workload load, Schedule schedule, List<ServerProcess> servers)
            throws Exception {
        Path reportFile = Files.createTempDirectory(WORK, "swarm").resolve("report.json");
        int seconds = schedule.warmUpSeconds() + schedule.measuredSeconds() + SPARE_SECONDS;
        List<Object> arguments = new ArrayList<>(List.of("swarm", "--json", reportFile, "--join-rate", 200));
        arguments.addAll(List.of("--bots", load.players() * servers.size(), "--input-rate", load.inputRate()));
        arguments.addAll(List.of("--warmup", schedule.warmUpSeconds() + "s", "--duration", seconds + "s"));
        for (ServerProcess server : servers) {
            arguments.addAll(List.of("--server", load.usesWeb() ? server.webAddress() : server.address()));
        }
        arguments.addAll(load.usesWeb() ? List.of("--via", load.via()) : List.of());
        return new SwarmProcess(program.pinnedTo(1, arguments), reportFile);
    }

    Report awaitReport() throws Exception {
        awaitExit();
        if (!Files.exists(reportFile)) {
            throw new IOException("the swarm wrote no report: " + output());
        }
        return new Report(JsonParser.parseString(Files.readString(reportFile)).getAsJsonObject());
    }
}
