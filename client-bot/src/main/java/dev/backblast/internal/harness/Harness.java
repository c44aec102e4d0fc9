package dev.backblast.internal.harness;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.record.RoomRecordings;
import dev.backblast.internal.server.service.ResultPost;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where bots play: a network for each of their threads, who lets them in, and the server if it is in this process. */
public record Harness(
        List<Network> networks,
        TokenSource tokens,
        @Nullable LocalServer server,
        @Nullable Filming filming) implements AutoCloseable {
    /** The server's recordings, to which up to {@code mostBots} at a time in each room add what they draw. */
    public record Filming(RoomRecordings recordings, int mostBots) {
        /** Opens a harness that records, and ends its recordings when it closes. */
        public Harness open(ServerSetup setup, Function<ServerSetup, Harness> opener) {
            Harness plain = opener.apply(setup.withObservers(recordings));
            return new Harness(plain.networks, plain.tokens, plain.server, this);
        }
    }

    /** A server and one network in virtual time, all on the caller's thread. */
    public static Harness virtual(ServerSetup setup) {
        VirtualNetwork network = new VirtualNetwork();
        return local(
                new VirtualServer(
                        network, network.open(), setup.hasSink() ? setup : setup.withResults(ResultPost::logAtOnce)),
                List.of(network));
    }

    public static Harness local(LocalServer server, List<Network> networks) {
        return new Harness(networks, server.tokens(), server, null);
    }

    public static Harness remote(TokenSource tokens, List<Network> networks) {
        return new Harness(networks, tokens, null, null);
    }

    /** Waits for the token of a client that belongs to no group. */
    public ConnectToken token(long clientId, UserData wish) {
        return Network.await(tokens.issue(new TokenSource.Request(clientId, wish, "", 0)))
                .token();
    }

    /** Films a new bot from when it joins, if its room is recorded and has a place for it then. */
    public void offerToFilm(Meter meter, String name) {
        if (filming != null) {
            meter.showTo(session -> filming.recordings
                    .of(session.room())
                    .map(recording -> BotCamera.watch(recording, filming.mostBots, session, name)));
        }
    }

    /** A run begins, whose report counts from then, and so must its recordings. */
    public void startRun(long startNanos) {
        if (filming != null) {
            filming.recordings.keepTimeBy(() -> (nowNanos() - startNanos) / 1e9);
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
            filming.recordings.close();
        }
    }
}
