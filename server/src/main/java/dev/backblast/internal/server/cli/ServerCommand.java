package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.agones.Agones;
import dev.backblast.internal.server.config.Configuration;
import dev.backblast.internal.server.config.GameSettings;
import dev.backblast.internal.server.config.HostingSettings;
import dev.backblast.internal.server.config.ServerConfiguration;
import dev.backblast.internal.server.config.Values;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.Addresses;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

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
                ServerConfiguration.FLAGS);
        this.environment = environment;
    }

    @Override
    @SuppressWarnings("try") // The admin port and Agones work by being open.
    void run(Configuration flags, PrintWriter out) {
        Configuration configuration = ServerConfiguration.load(flags, environment);
        Logging.start(configuration.get(HostingSettings.LOG_FORMAT), configuration.get(HostingSettings.LOG_LEVEL));
        HostSettings hosting = HostingSettings.hostSettings(configuration);
        ServerSettings settings = GameSettings.serverSettings(configuration);
        LoadedGame game = GameSettings.loadGame(configuration);
        Optional<AdminSecret> secret =
                configuration.find(HostingSettings.ADMIN_SECRET_FILE).map(AdminSecret::read);
        OptionalInt sidecarPort = sidecarPort(configuration);
        if (flags.get(ServerConfiguration.PRINT_CONFIG)) {
            out.print(ServerConfiguration.toToml(configuration));
            out.flush();
            return;
        }

        InetSocketAddress adminAddress =
                configuration.find(HostingSettings.ADMIN).orElse(null);
        try (ServerHost host = ServerHost.start(hosting, settings, game, new SecureRandom().nextLong());
                AdminServer admin =
                        adminAddress == null ? null : AdminServer.start(host, adminAddress, secret.orElse(null))) {
            Supervisor supervisor = new Supervisor(host, hosting, configuration);
            // In one write, so that whoever sees the first line has the second too.
            out.println("listening on " + Addresses.format(host.address()) + System.lineSeparator() + "protocol id 0x"
                    + Long.toHexString(hosting.protocolId()));
            try (Agones agones = sidecarPort.isEmpty()
                    ? null
                    : new Agones(
                            sidecarPort.getAsInt(), host, configuration.get(HostingSettings.AGONES_IDLE_TIMEOUT))) {
                supervisor.awaitDrained();
            }
        } catch (IOException e) {
            throw new RunFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private OptionalInt sidecarPort(Configuration configuration) {
        if (!configuration.get(HostingSettings.AGONES)) {
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(Values.integer(1, 65_535).apply(environment.getOrDefault(SIDECAR_PORT, "9358")));
        } catch (UsageException e) {
            throw new UsageException(SIDECAR_PORT + ": " + e.getMessage(), e);
        }
    }
}
