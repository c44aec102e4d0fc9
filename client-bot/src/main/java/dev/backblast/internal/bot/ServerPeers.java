package dev.backblast.internal.bot;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.ServerAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token's servers by both of their names: the client's, and that of the harness's networks. */
public final class ServerPeers {
    private final List<ServerAddress> servers;
    private final List<InetSocketAddress> peers;

    public ServerPeers(List<ServerAddress> servers) {
        this.servers = servers;
        peers = servers.stream().map(Addresses::of).toList();
    }

    public SocketAddress peerOf(ServerAddress server) {
        return peers.get(servers.indexOf(server));
    }

    /** Null for a stranger. */
    public @Nullable ServerAddress serverAt(SocketAddress peer) {
        int index = peers.indexOf(peer);
        return index < 0 ? null : servers.get(index);
    }
}
