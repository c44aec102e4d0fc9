package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.ServerOptions;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.server.service.ResultPost;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.service.ServiceBuilder;
import dev.backblast.internal.server.service.ServicePlan;
import java.io.PrintWriter;
import java.util.Map;

/** Gathers and checks everything that a person can get wrong, and only then opens a port. */
final class ServerCommand extends TableCommand {

    private final Map<String, String> environment;

    ServerCommand(Map<String, String> environment) {
        super(
                "server",
                "Run a dedicated server.%n%nFlags override variables (BACKBLAST_TICK_RATE=30), which override the%n"
                        + "--config file (tick_rate = 30).",
                """
                backblast server --admin 127.0.0.1:9400
                backblast server --bind 203.0.113.10:40000 --key-file server.key
                backblast server --web 127.0.0.1:8080 --web-root site --guests
                backblast server --config server.toml --print-config
                """,
                ServerOptions.FLAGS);
        this.environment = environment;
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        Configuration configuration = ServerOptions.load(flags, environment);
        Logging.start(configuration.get(HostOptions.LOG_FORMAT), configuration.get(HostOptions.LOG_LEVEL));
        ServicePlan plan = new ServiceBuilder().plan(configuration, environment);
        if (flags.get(ServerOptions.PRINT_CONFIG)) {
            out.print(ServerOptions.toToml(configuration));
            out.flush();
            return Cli.OK;
        }

        try (Service service = new Service(plan, ResultPost::print)) {
            Supervisor supervisor = new Supervisor(service, plan);
            // In one write, so that whoever sees the first line has the others too.
            out.println("listening on " + service.address() + System.lineSeparator() + "protocol id 0x"
                    + Long.toHexString(configuration.get(HostOptions.PROTOCOL_ID))
                    + service.host()
                            .web()
                            .map(web -> System.lineSeparator() + "web at " + web.url())
                            .orElse(""));
            service.announce();
            supervisor.awaitDrained();
            return Cli.OK;
        }
    }
}
