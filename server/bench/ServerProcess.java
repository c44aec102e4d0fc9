import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A server on the first core, on free loopback ports. */
final class ServerProcess extends ChildProcess {
    /** What {@code /metrics} said at one moment. */
    record Metrics(String page) {
        double get(String name) throws IOException {
            return Double.parseDouble(find(page, "(?m)^backblast_" + name + " (\\S+)"));
        }

        double since(Metrics before, String name) throws IOException {
            return get(name) - before.get(name);
        }
    }

    /** Starts a server with no flags but its port. */
    ServerProcess(Program program) throws IOException {
        super(program.pinnedTo(0, List.of("server", "--bind", "127.0.0.1:0")));
    }

    /** Starts a server for a workload, with its admin port open. */
    ServerProcess(Program program, Workload load) throws IOException {
        super(program.pinnedTo(0, arguments(load)));
    }

    /** Waits until the server listens. */
    String address() throws Exception {
        return awaitOutput("listening on (\\S+)");
    }

    String webAddress() throws Exception {
        return awaitOutput("web at http://([^/]+)/");
    }

    Metrics metrics() throws Exception {
        URI page = URI.create(awaitOutput("Admin port at (\\S+)") + "metrics");
        try (InputStream in = page.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new Metrics(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    void awaitPlayers(int players, SwarmProcess... swarms) throws Exception {
        for (int wait = 0; metrics().get("players") < players; wait++) {
            for (SwarmProcess swarm : swarms) {
                if (!swarm.isAlive() || wait > 120) {
                    throw new IOException("the bots did not get in: " + swarm.output());
                }
            }
            Thread.sleep(1000);
        }
    }

    private static List<Object> arguments(Workload load) {
        List<Object> arguments = new ArrayList<>(List.of("server", "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0"));
        arguments.addAll(List.of("--max-players", load.players(), "--snapshot-rate", load.snapshotRate()));
        arguments.addAll(load.usesWeb() ? List.of("--web", "127.0.0.1:0") : List.of());
        arguments.addAll(load.serverFlags());
        return arguments;
    }
}
