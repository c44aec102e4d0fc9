package dev.backblast.internal.server.agones;

import java.net.InetSocketAddress;
import java.util.List;

/** A server as Agones manages it. Any thread may call these, and none waits for a tick. */
public interface Managed {
    boolean isTicking();

    boolean isDraining();

    int players();

    int maxPlayers();

    /** Accepts tokens that name these addresses, besides those configured. */
    void addPublicAddresses(List<InetSocketAddress> addresses);
}
