package dev.backblast.internal.server.core.room;

import dev.backblast.internal.server.core.input.Presence;
import dev.backblast.internal.server.core.input.Uplink;
import dev.backblast.internal.server.core.world.RoomMember;

/** A player as an operator sees it. The figures are 0 for one who has no connection. */
public record PlayerView(
        int id,
        String name,
        Presence presence,
        double silentMillis,
        double rttMillis,
        double lossFraction,
        double bufferDepthMillis) {
    static PlayerView of(Connection connection, double lossFraction) {
        Uplink uplink = connection.uplink();
        return new PlayerView(
                connection.member().row().id(),
                connection.member().name(),
                uplink.presence(),
                uplink.silentMillis(),
                1e3 * connection.replicator().roundTripSeconds(),
                lossFraction,
                uplink.depthMillis());
    }

    static PlayerView absent(RoomMember player) {
        Presence presence = player.isFiller() ? Presence.FILLER : Presence.HELD;
        return new PlayerView(player.row().id(), player.name(), presence, 0, 0, 0, 0);
    }
}
