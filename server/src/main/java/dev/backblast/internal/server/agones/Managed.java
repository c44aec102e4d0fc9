package dev.backblast.internal.server.agones;

import dev.backblast.internal.server.host.Occupancy;
import dev.backblast.internal.server.host.ServerHost;
import java.net.InetSocketAddress;
import java.util.List;

/** A server as Agones manages it. Any thread may call these, and none waits for a tick. */
interface Managed {
    boolean isTicking();

    boolean isDraining();

    Occupancy occupancy();

    int maxPlayers();

    /** Accepts tokens that name these addresses, besides those configured. */
    void addPublicAddresses(List<InetSocketAddress> addresses);

    static Managed of(ServerHost host) {
        return new Managed() {
            @Override
            public boolean isTicking() {
                return host.isTicking();
            }

            @Override
            public boolean isDraining() {
                return host.isDraining();
            }

            @Override
            public Occupancy occupancy() {
                return host.occupancy();
            }

            @Override
            public int maxPlayers() {
                return host.settings().maxPlayers();
            }

            @Override
            public void addPublicAddresses(List<InetSocketAddress> addresses) {
                host.setExtraPublicAddresses(addresses);
            }
        };
    }
}
