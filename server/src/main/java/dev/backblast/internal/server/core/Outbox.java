package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.netcode.Netcode;
import dev.backblast.internal.netcode.NetcodeServer;

/** Turns messages into payloads for the connection layer. */
final class Outbox {
    /** Stats up to this long ride with a snapshot. Longer ones would crowd it, and travel alone. */
    private static final int MAX_RIDER_BYTES = 200;

    private final NetcodeServer netcode;
    private final MessageCodec codec = new MessageCodec();
    private final Snapshot snapshot = new Snapshot();
    private final int tickRate;

    // The cost of ticks in real time: the second under way, and the last whole one.
    private int cycles;
    private long workNanos;
    private long longestNanos;
    private int tickMeanMicros;
    private int tickMaxMicros;

    Outbox(NetcodeServer netcode, int tickRate) {
        this.netcode = netcode;
        this.tickRate = tickRate;
    }

    void send(int connection, Message message, long nowNanos) {
        codec.write(message);
        flush(connection, nowNanos);
    }

    /** Puts a player's counters, with the server's tick time, ahead of the next message to its connection. */
    void prepend(int connection, Stats stats, long nowNanos) {
        stats.tickMeanMicros = tickMeanMicros;
        stats.tickMaxMicros = tickMaxMicros;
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

    void recordTickTime(long nanos) {
        workNanos += nanos;
        longestNanos = Math.max(longestNanos, nanos);
        if (++cycles == tickRate) {
            tickMeanMicros = micros(workNanos / cycles);
            tickMaxMicros = micros(longestNanos);
            cycles = 0;
            workNanos = 0;
            longestNanos = 0;
        }
    }

    private void flush(int connection, long nowNanos) {
        int length = codec.length();
        codec.clear();
        netcode.send(connection, codec.payload(), length, nowNanos);
    }

    private static int micros(long nanos) {
        return (int) Math.min(nanos / 1000, Integer.MAX_VALUE);
    }
}
