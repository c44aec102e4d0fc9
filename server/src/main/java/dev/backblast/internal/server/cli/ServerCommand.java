package dev.backblast.internal.server.cli;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.agones.Agones;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.ServerOptions;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.slf4j.LoggerFactory;

/** Gathers and checks everything that a person can get wrong, and only then opens a port. */
final class ServerCommand extends TableCommand {
    private static final String SIDECAR_PORT = "AGONES_SDK_HTTP_PORT";

    private final Map<String, String> environment;

    ServerCommand(Map<String, String> environment) {
        super(
                "server",
                "Run a dedicated server.%n%nFlags override variables (BACKBLAST_TICK_RATE=30), which override the%n"
                        + "--config file (tick_rate = 30).",
                """
                backblast server --admin 127.0.0.1:9400
                backblast server --bind 203.0.113.10:40000 --key-file server.key
                backblast server --config server.toml --print-config
                """,
                ServerOptions.FLAGS);
        this.environment = environment;
    }

    @Override
    @SuppressWarnings("try") // The admin port and Agones work by being open.
    protected int run(Configuration flags, PrintWriter out) {
        Configuration configuration = ServerOptions.load(flags, environment);
        Logging.start(configuration.get(HostOptions.LOG_FORMAT), configuration.get(HostOptions.LOG_LEVEL));
        HostSettings hosting = HostOptions.hostSettings(configuration);
        ServerSettings settings = GameOptions.serverSettings(configuration);
        LoadedGame game = GameOptions.loadGame(configuration);
        game.warnings().forEach(LoggerFactory.getLogger(ServerCommand.class)::warn);
        Optional<AdminSecret> secret =
                configuration.find(HostOptions.ADMIN_SECRET_FILE).map(AdminSecret::read);
        OptionalInt sidecarPort = sidecarPort(configuration);
        if (flags.get(ServerOptions.PRINT_CONFIG)) {
            out.print(ServerOptions.toToml(configuration));
            out.flush();
            return Cli.OK;
        }

        InetSocketAddress adminAddress = configuration.find(HostOptions.ADMIN).orElse(null);
        try (ServerHost host = ServerHost.start(hosting, settings, game, new SecureRandom().nextLong());
                AdminServer admin =
                        adminAddress == null ? null : AdminServer.start(host, adminAddress, secret.orElse(null))) {
            Supervisor supervisor = new Supervisor(host, hosting, configuration);
            // In one write, so that whoever sees the first line has the second too.
            out.println("listening on " + Addresses.format(host.address()) + System.lineSeparator() + "protocol id 0x"
                    + Long.toHexString(hosting.protocolId()));
            try (Agones agones = sidecarPort.isEmpty()
                    ? null
                    : new Agones(sidecarPort.getAsInt(), host, configuration.get(HostOptions.AGONES_IDLE_TIMEOUT))) {
                supervisor.awaitDrained();
                return Cli.OK;
            }
        } catch (IOException e) {
            throw new RunFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private OptionalInt sidecarPort(Configuration configuration) {
        if (!configuration.get(HostOptions.AGONES)) {
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(Parsers.integer(1, 65_535).apply(environment.getOrDefault(SIDECAR_PORT, "9358")));
        } catch (UsageException e) {
            throw new UsageException(SIDECAR_PORT + ": " + e.getMessage(), e);
        }
    }
}
