package dev.backblast.internal.harness;

import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.server.core.ServerSetup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where bots play: a network for each of their threads, who lets them in, and the server if it is in this process. */
public record Harness(
        List<Network> networks,
        TokenSource tokens,
        @Nullable LocalServer server,
        @Nullable Filming filming) implements AutoCloseable {
    /** A server and one network in virtual time, all on the caller's thread. */
    public static Harness virtual(ServerSetup setup) {
        VirtualNetwork network = new VirtualNetwork();
        return local(List.of(network), new VirtualServer(network, network.open(), setup));
    }

    public static Harness local(List<Network> networks, LocalServer server) {
        return new Harness(networks, server.tokens(), server, null);
    }

    public static Harness remote(List<Network> networks, TokenSource tokens) {
        return new Harness(networks, tokens, null, null);
    }

    /** Has a new bot filmed, if this harness records and has a place for it when it joins. */
    public void offerToFilm(Meter meter, String name) {
        if (filming != null) {
            filming.offer(meter, name);
        }
    }

    public long nowNanos() {
        return networks.get(0).nowNanos();
    }

    public void runUntil(long endNanos) {
        networks.forEach(network -> network.runUntil(endNanos));
    }

    @Override
    public void close() {
        networks.forEach(Network::close);

        if (server != null) {
            server.close();
        }
        if (filming != null) {
            filming.recordings().close();
        }
    }
}
