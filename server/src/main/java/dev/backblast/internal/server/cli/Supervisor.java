package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.service.ServicePlan;
import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks after the process of a running server: its signals and its end. */
final class Supervisor {

    /** How long past the drain timeout a server may take, before we conclude that its tick thread is stuck. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    private final Service service;
    private final ServerHost host;
    private final ServicePlan plan;
    private final Duration drainTimeout;

    /** Takes over the signals, so make this before saying that the server is up. */
    Supervisor(Service service, ServicePlan plan) {
        this.service = service;
        this.host = service.host();
        this.plan = plan;
        this.drainTimeout = plan.configuration().get(HostOptions.DRAIN_TIMEOUT);
        Signals.on("TERM", this::terminate);
        Signals.on("INT", this::interrupt);
        Signals.on("HUP", plan.followedKeyFile().isEmpty() ? this::terminate : Supervisor::explainReload);
    }

    /** Returns once the server has drained and its results are delivered, and otherwise throws {@link RunFailure}. */
    void awaitDrained() {
        logStart();
        try {
            CompletableFuture.anyOf(host.finished(), host.stuck()).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new RunFailure("the server is stuck" + host.whereStuck() + ", and its players cannot be told", e);
            }
            LOG.error("The tick thread has died", e.getCause());
            throw new RunFailure("the server failed: " + e.getCause(), e);
        } finally {
            service.finishRooms();
        }
        long fellBack = service.results().fellBack();
        if (fellBack > 0) {
            throw new RunFailure("results that were not delivered in time: " + fellBack + "; "
                    + (plan.configuration().find(HostOptions.RESULTS).isPresent()
                            ? "they are on standard output"
                            : "see the log"));
        }
        LOG.info("Stopped");
    }

    /** Supervisors often send SIGTERM twice, to the process and to its group, so a repeat changes nothing. */
    private synchronized void terminate() {
        if (!host.isDraining()) {
            drain(drainTimeout);
        }
    }

    private synchronized void interrupt() {
        if (host.isDraining()) {
            drain(Duration.ZERO);
        } else {
            drain(drainTimeout);
            if (host.occupancy().connections() > 0) {
                LOG.info("Press Ctrl-C again to disconnect them now");
            }
        }
    }

    private void drain(Duration timeout) {
        LOG.info(
                "Shutting down within {}; players connected: {}",
                Durations.format(timeout),
                host.occupancy().connections());
        var unused = host.finished().orTimeout(timeout.plus(GRACE).toNanos(), TimeUnit.NANOSECONDS);
        host.drain(timeout);
    }

    /** Operators send SIGHUP after changing a key, and the JVM's own answer to it is to exit. */
    private static void explainReload() {
        LOG.info(
                "SIGHUP: the key file and the certificate are followed without a signal, and other settings need a restart");
    }

    private void logStart() {
        ServerSettings settings = plan.setup().settings();
        int wantedBufferBytes = plan.configuration().get(HostOptions.SOCKET_BUFFER);
        LOG.info(
                "Backblast {} runs {} at {} ticks/s for up to {} players in rooms of {}, over {}",
                Cli.VERSION,
                plan.setup().game().name(),
                settings.tickRate(),
                settings.maxPlayers(),
                settings.roomSize(),
                host.transport().name().toLowerCase(Locale.ROOT));
        if (plan.key().isDevelopment()) {
            LOG.info("Using the development key; for other machines to connect, give --key-file and --bind");
        }
        if (plan.configuration().get(WebOptions.GUESTS) && !plan.configuration().isGiven(HostOptions.KEY_FILE)) {
            LOG.info("Using a random key, so only guests can join; for tokens of your own too, give --key-file");
        }
        if (plan.configuration().get(HostOptions.BIND).getAddress().isAnyLocalAddress()) {
            LOG.info("A wildcard socket may answer from another address than the one dialled;"
                    + " on a host with several addresses, bind the one that players use");
        }
        if (host.grantedSocketBufferBytes() < wantedBufferBytes) {
            LOG.warn(
                    "The kernel capped the socket buffer at {} bytes, so bursts may be lost; on Linux, raise it with"
                            + " 'sysctl -w net.core.rmem_max={}'",
                    host.grantedSocketBufferBytes(),
                    wantedBufferBytes);
        }
    }
}
