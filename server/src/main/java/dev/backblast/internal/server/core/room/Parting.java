package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.replication.Replicator;

/**
 * What a connection is still owed when it is sent out of its room: its events, and word of which commands the rules have
 * had. It is told those before its farewell or its next offer, and needs neither the room nor the rules for that.
 *
 * @param firstTick later than any snapshot that it has been sent
 */
record Parting(String room, Mode mode, Replicator replicator, long nextCommand, long firstTick) {
    boolean isOver() {
        return replicator.acknowledgedTick() >= firstTick && replicator.events().isEmpty();
    }

    /** Takes the acknowledgement in a packet of inputs. The inputs themselves have nothing left to move. */
    void receive(Inputs inputs, long tick, long nowNanos) {
        long ackTick = Wire.widen(inputs.ackTick, Wire.TICK_BITS, tick);
        replicator.acknowledge(ackTick, Receipt.read(inputs.body), inputs.ackHeldMillis, nowNanos);
    }
}
