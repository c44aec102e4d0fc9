package dev.backblast.internal.server.agones;

import dev.backblast.internal.server.host.Managed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings Agones' picture of the server in line with the facts, one step at a time. A call that fails is simply made
 * again on the next step, so a sidecar that starts late or restarts needs no code of its own.
 *
 * <p>Agones scales down only servers that are not Allocated. So an occupied server allocates itself, and an empty one
 * returns to Ready once the players of its last allocation have had time to arrive.
 */
final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

    private final Sidecar sidecar;
    private final Managed server;
    private final PlayerCounter counter;
    private final long idleTimeoutNanos;
    private final Set<String> failing = new HashSet<>();

    private boolean announced;
    private List<String> publishedHashes = List.of();
    private String lastAllocated = "";
    private boolean idle;
    private long idleSinceNanos;

    Reconciler(Sidecar sidecar, Managed server, Duration idleTimeout) {
        this.sidecar = sidecar;
        this.server = server;
        this.counter = new PlayerCounter(sidecar, idleTimeout);
        this.idleTimeoutNanos = idleTimeout.toNanos();
    }

    void step(long nowNanos) {
        if (!server.isTicking()) {
            return; // Silence is how Agones learns that the server is stuck.
        }
        attempt("report health", () -> sidecar.post("/health"));
        attempt("report the state", () -> reconcileState(nowNanos));
        if (announced) {
            attempt("set the counter '" + Sidecar.COUNTER + "'", () -> reportPlayers(nowNanos));
        }
    }

    void shutDown() {
        attempt("report the shutdown", () -> sidecar.post("/shutdown"));
    }

    private void reconcileState(long nowNanos) throws IOException {
        GameServerResource seen = sidecar.gameServer();
        boolean newAllocation = !seen.lastAllocated().equals(lastAllocated);
        lastAllocated = seen.lastAllocated();
        if (!idle || newAllocation) {
            idleSinceNanos = nowNanos;
        }
        boolean occupied = server.occupancy().taken() > 0;
        idle = seen.isAllocated() && !occupied;
        if (server.isDraining()) {
            return;
        }
        publishHashes();
        if (!announced) {
            announce(seen);
        } else if ((occupied || counter.hasReservations()) && !seen.isAllocated()) {
            // Places are reserved on a Ready server when an allocation has crossed our own return to Ready.
            sidecar.post("/allocate");
        } else if (idle && !counter.hasReservations() && nowNanos - idleSinceNanos >= idleTimeoutNanos) {
            sidecar.post("/ready");
            idle = false;
            LOG.info("Agones: empty, so Ready again");
        }
    }

    /** Comes before the server is offered, since no browser could trust it without them. */
    private void publishHashes() throws IOException {
        List<String> hashes = server.webHashes();
        if (!hashes.equals(publishedHashes)) {
            sidecar.annotate("web-hashes", String.join(",", hashes));
            publishedHashes = hashes;
        }
    }

    /** Tokens will name the node's address, so the server must know that before it is offered to anyone. */
    private void announce(GameServerResource seen) throws IOException {
        if (seen.hosts().isEmpty() || seen.port() <= 0 || seen.port() > 0xFFFF) {
            throw new IOException("the GameServer has no address and port yet");
        }
        server.setExtraPublicAddresses(resolve(seen));
        if (!seen.isAllocated()) {
            sidecar.post("/ready");
        }
        announced = true;
        LOG.info("Agones: ready, on port {} of {}", seen.port(), String.join(", ", seen.hosts()));
    }

    /** A node's name often resolves only outside the cluster, so any one of its addresses is enough. */
    private static List<InetSocketAddress> resolve(GameServerResource seen) throws IOException {
        List<InetSocketAddress> addresses = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        for (String host : seen.hosts()) {
            try {
                for (InetAddress address : InetAddress.getAllByName(host)) {
                    addresses.add(new InetSocketAddress(address, seen.port()));
                }
            } catch (UnknownHostException e) {
                unknown.add(host);
            }
        }
        if (addresses.isEmpty()) {
            throw new IOException(
                    "the node lists no IP address, and " + String.join(", ", unknown) + " does not resolve");
        }
        for (String host : unknown) {
            LOG.warn("Agones: {} does not resolve, so tokens must name another of the node's addresses", host);
        }
        return addresses;
    }

    private void reportPlayers(long nowNanos) throws IOException {
        if (server.isDraining()) {
            counter.close(server.occupancy());
        } else {
            counter.update(server.occupancy(), server.maxPlayers(), nowNanos);
        }
    }

    /** Logs the first failure of a duty and its recovery, and nothing in between. */
    private void attempt(String duty, Call call) {
        try {
            call.run();
            if (failing.remove(duty)) {
                LOG.info("Agones: can {} now", duty);
            }
        } catch (IOException e) {
            if (failing.add(duty)) {
                LOG.warn("Agones: cannot {}: {}", duty, e.getMessage());
            }
        }
    }

    private interface Call {
        void run() throws IOException;
    }
}
