package dev.backblast.internal.server.host;

import java.net.InetSocketAddress;
import java.util.List;

/** A server as Agones manages it. Any thread may call these, and none waits for a tick. */
public interface Managed {
    boolean isTicking();

    boolean isDraining();

    Occupancy occupancy();

    int maxPlayers();

    /** The hashes of the web endpoint's own certificates, the current one first. There may be none. */
    List<String> webHashes();

    /** Accepts tokens that name these addresses, besides those configured. */
    void setExtraPublicAddresses(List<InetSocketAddress> addresses);
}
