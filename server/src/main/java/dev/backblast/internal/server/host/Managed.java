package dev.backblast.internal.server.host;

import java.net.InetSocketAddress;
import java.util.List;

/** A server as Agones manages it. Any thread may call these, and none waits for a tick. */
public interface Managed {
    boolean isTicking();

    boolean isDraining();

    Occupancy occupancy();

    int maxPlayers();

    /** Accepts tokens that name these addresses, besides those configured. */
    void setExtraPublicAddresses(List<InetSocketAddress> addresses);
}
