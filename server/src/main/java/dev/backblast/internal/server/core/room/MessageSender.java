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
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Ticks;

/** Writes messages into the connection layer's datagram, where they are sealed in place. */
final class MessageSender {
    /** Stats up to this long ride with a snapshot. Longer ones would crowd it, and travel alone. */
    private static final int MAX_RIDER_BYTES = 100;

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

    /** The first piece goes along, since it is all that most games have. */
    void sendOffer(int slot, Mode mode, long nowNanos) {
        begin(slot, nowNanos);
        codec.write(mode.offer);
        codec.write(mode.piece(0));
        netcode.sendPayload(slot, codec.length(), nowNanos);
    }

    /** Sends the newest frame of a connection's room, unless its link has no room for it. */
    void sendSnapshot(Connection to, Room.Charter room, long tick, long nowNanos) {
        Replicator replicator = to.replicator();
        to.overwhelmed = replicator.events().overflowed();
        replicator.look();
        if (!hasRoom(replicator, nowNanos)) {
            return;
        }

        begin(to.slot, nowNanos);
        if (nowNanos - to.statsDueNanos >= 0) {
            to.statsDueNanos = nowNanos + Ticks.NANOS_PER_SECOND;
            writeStats(to, nowNanos);
        }
        if (replicator.acknowledgedTick() == Long.MIN_VALUE) {
            codec.write(new Message.Welcome(room.name(), replicator.ownPlace(), tick));
        }
        to.uplink().report(snapshot, nowNanos);
        int maxBodyBytes = beginBody(room.mode(), to.member().commands().next());
        replicator.write(maxBodyBytes, snapshot, nowNanos);
        finish(to, nowNanos);
    }

    /** Sends the next of the events that a dismissed connection is owed, unless its link has no room for them. */
    void sendParting(Connection to, Parting parting, long tick, long nowNanos) {
        Replicator replicator = parting.replicator();
        if (tick >= parting.firstTick() && hasRoom(replicator, nowNanos)) {
            begin(to.slot, nowNanos);
            if (replicator.acknowledgedTick() == Long.MIN_VALUE) {
                codec.write(new Message.Welcome(parting.room(), Frame.NO_SLOT, tick));
            }
            replicator.writeParting(tick, beginBody(parting.mode(), parting.nextCommand()), snapshot, nowNanos);
            finish(to, nowNanos);
        }
    }

    private boolean hasRoom(Replicator replicator, long nowNanos) {
        return !settings.snapshotPacing() || replicator.linkHasRoom(nowNanos);
    }

    /** Returns the most bytes that the body may have. */
    private int beginBody(Mode mode, long nextCommand) {
        snapshot.body.clear();
        mode.commandCodec.writeProgress(nextCommand, snapshot.body);
        return Netcode.MAX_SEND_PAYLOAD - codec.length() - Snapshot.MAX_HEADER_BYTES;
    }

    private void finish(Connection to, long nowNanos) {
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
