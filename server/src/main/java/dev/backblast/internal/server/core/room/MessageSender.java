package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.TickTimes;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.sim.Ticks;

/** Writes messages into the connection layer's datagram, where they are sealed in place. */
final class MessageSender {
    /** Stats up to this long ride with a snapshot. Longer ones would crowd it, and travel alone. */
    private static final int MAX_RIDER_BYTES = 200;

    private final NetcodeServer netcode;
    private final ServerSettings settings;
    private final TickTimes tickTimes;
    private final MessageCodec codec = new MessageCodec();
    private final Snapshot snapshot = new Snapshot();

    MessageSender(NetcodeServer netcode, ServerSettings settings, TickTimes tickTimes) {
        this.netcode = netcode;
        this.settings = settings;
        this.tickTimes = tickTimes;
    }

    void send(int slot, Message message, long nowNanos) {
        begin(slot, nowNanos);
        codec.write(message);
        netcode.sendPayload(slot, codec.length(), nowNanos);
    }

    /** Sends the newest frame of a connection's room, unless its link has no room for it. */
    void sendSnapshot(Connection to, Mode mode, long nowNanos) {
        Replicator replicator = to.replicator();
        to.overwhelmed = replicator.events().overflowed();
        if (settings.snapshotPacing() && replicator.skipsFrame(nowNanos)) {
            return;
        }

        begin(to.slot, nowNanos);
        if (nowNanos - to.statsDueNanos >= 0) {
            to.statsDueNanos = nowNanos + Ticks.NANOS_PER_SECOND;
            writeStats(to, nowNanos);
        }
        int maxBodyBytes = Netcode.MAX_SEND_PAYLOAD - codec.length() - Snapshot.MAX_HEADER_BYTES;
        to.uplink().report(snapshot, nowNanos);
        snapshot.body.clear();
        mode.commandCodec.writeProgress(to.uplink().commands().next(), snapshot.body);
        replicator.write(maxBodyBytes, snapshot, nowNanos);
        codec.write(snapshot);
        netcode.sendPayload(to.slot, codec.length(), nowNanos);
    }

    private void writeStats(Connection to, long nowNanos) {
        Stats stats = to.uplink().stats();
        tickTimes.copyTo(stats);
        codec.write(stats);
        if (codec.length() > MAX_RIDER_BYTES) {
            netcode.sendPayload(to.slot, codec.length(), nowNanos);
            begin(to.slot, nowNanos);
        }
    }

    private void begin(int slot, long nowNanos) {
        codec.writeInto(netcode.datagram(), netcode.beginPayload(slot, nowNanos));
    }
}
