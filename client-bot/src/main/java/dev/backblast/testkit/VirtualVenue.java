package dev.backblast.testkit;

import dev.backblast.internal.io.Node;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.net.InetSocketAddress;
import java.util.function.Function;

/** A match in virtual time, all on the test's own thread. */
final class VirtualVenue implements Venue {
    private final VirtualNetwork network = new VirtualNetwork();
    private final VirtualServer server;

    VirtualVenue(ServerSettings settings, LoadedGame game, long seed) {
        server = new VirtualServer(network, network.open(), settings, game, seed);
    }

    VirtualServer server() {
        return server;
    }

    @Override
    public long nowNanos() {
        return network.nowNanos();
    }

    @Override
    public void runUntil(long endNanos) {
        network.runUntil(endNanos);
    }

    @Override
    public <T> T onServer(Function<ServerCore, T> question) {
        return question.apply(server.core());
    }

    @Override
    public void pauseServer(long nanos) {
        server.pauseUntil(network.nowNanos() + nanos);
    }

    @Override
    public ConnectToken token(UserData userData) {
        return server.token(userData);
    }

    @Override
    public Socket open() {
        VirtualNetwork.Port port = network.open();
        return new Socket() {
            @Override
            public void attach(Node node) {
                port.attach(node);
            }

            @Override
            public void rebind() {
                port.rebind();
            }

            @Override
            public void send(InetSocketAddress to, byte[] data, int length) {
                port.send(to, data, length);
            }
        };
    }

    @Override
    public void close() {}
}
