package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;

/** Turns messages into payloads for the connection layer. */
final class MessageSender {
    /** Stats up to this long ride with a snapshot. Longer ones would crowd it, and travel alone. */
    private static final int MAX_RIDER_BYTES = 200;

    private final NetcodeServer netcode;
    private final MessageCodec codec = new MessageCodec();
    private final Snapshot snapshot = new Snapshot();

    MessageSender(NetcodeServer netcode) {
        this.netcode = netcode;
    }

    void send(int connection, Message message, long nowNanos) {
        codec.write(message);
        flush(connection, nowNanos);
    }

    /** Puts a player's counters ahead of the next message to its connection. */
    void prepend(int connection, Stats stats, long nowNanos) {

        codec.write(stats);
        if (codec.length() > MAX_RIDER_BYTES) {
            flush(connection, nowNanos);
        }
    }

    /** The message to fill in for each client in turn. */
    Snapshot snapshot() {
        return snapshot;
    }

    /** How many bytes a snapshot's body may take in the datagram under way. */
    int roomForBody() {
        return Netcode.MAX_SEND_PAYLOAD - codec.length() - Snapshot.MAX_HEADER_BYTES;
    }

    private void flush(int connection, long nowNanos) {
        int length = codec.length();
        codec.clear();
        netcode.send(connection, codec.payload(), length, nowNanos);
    }
}
