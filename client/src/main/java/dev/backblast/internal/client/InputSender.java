package dev.backblast.internal.client;

import dev.backblast.internal.message.EventReceiver;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;
import java.util.ArrayDeque;

/** Sends the ring of unacknowledged inputs, and times the round trip by their acknowledgements. */
final class InputSender {
    private static final double SMOOTHING = 0.1;

    private record Sent(long newestInput, long nanos, long bytesInAll) {}

    private final int tickRate;
    private final UplinkBrake brake;
    private final InputRing ring;
    private final ShotLedger shots;
    private final EventReceiver events;
    private final ClientObserver observer;
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();

    /** The inputs before this one have been acknowledged or skipped. */
    private long oldestOwed = Wire.FIRST_INPUT;

    /** The newest input that had been sent when a packet was last acknowledged. */
    private long sentWhenLastHeard;

    private long snapshotTick;
    private long snapshotNanos;
    private long roundTripNanos;
    private long bytesInAll;

    InputSender(
            InputRing ring,
            ShotLedger shots,
            EventReceiver events,
            ClientObserver observer,
            int tickRate,
            int inputRate) {
        this.tickRate = tickRate;
        this.brake = new UplinkBrake(inputRate, tickRate, ring.window());
        this.ring = ring;
        this.shots = shots;
        this.events = events;
        this.observer = observer;
    }

    /** Whether a packet goes out with this input. */
    boolean sendsWith(long inputNumber) {
        return Ticks.due(inputNumber, brake.packetsPerSecond(), tickRate);
    }

    long roundTripNanos() {
        return roundTripNanos;
    }

    /** The next packet acknowledges the message of this tick. */
    void acknowledge(long tick, long nowNanos) {
        snapshotTick = tick;
        snapshotNanos = nowNanos;
    }

    void snapshotArrived(long tick, long newestReceived, int heldMillis, long nowNanos) {
        acknowledge(tick, nowNanos);
        while (!unacknowledged.isEmpty() && unacknowledged.getFirst().newestInput <= newestReceived) {
            sentWhenLastHeard = unacknowledged.getLast().newestInput;
            Sent sent = unacknowledged.removeFirst();
            if (sent.newestInput == newestReceived) {
                long sample = Math.max(0, nowNanos - sent.nanos - heldMillis * 1_000_000L);
                roundTripNanos =
                        roundTripNanos == 0 ? sample : roundTripNanos + (long) (SMOOTHING * (sample - roundTripNanos));
                observer.roundTrip(sample);
                brake.delivered(
                        sent.nanos / 1e9, sent.bytesInAll, (double) tick / tickRate - heldMillis / 1e3, nowNanos / 1e9);
            }
        }
        forgetBefore(newestReceived + 1);
    }

    /** Whether no packet has been acknowledged for so long that a shot in this input would leave the ring unheard. */
    boolean isUnheard(long inputNumber) {
        return !unacknowledged.isEmpty()
                && inputNumber - Math.max(sentWhenLastHeard, unacknowledged.getFirst().newestInput) > ring.window();
    }

    /** Inputs before this one are not sent again. */
    void forgetBefore(long number) {
        oldestOwed = Math.max(oldestOwed, number);
    }

    /**
     * As {@link #write}, but the packet does not time the round trip. A client that makes no inputs acknowledges with
     * it.
     */
    void repeat(long newest, long clockShift, long nowNanos, Inputs message) {
        long first = Math.min(newest, Math.max(oldestOwed, newest - ring.window() + 1));
        message.ackTick = (int) snapshotTick;
        message.ackHeldMillis = Wire.millis(nowNanos - snapshotNanos);
        message.clockShift = (int) clockShift;
        message.newestInput = (int) newest;
        message.body.clear();
        events.writeReceipt(message.body);
        ring.write(first, newest, message.body);
        SceneClaim.writeAll(ring, first, newest, snapshotTick, shots::claimOf, message.body);
    }

    void write(long newest, long clockShift, long nowNanos, Inputs message) {
        repeat(newest, clockShift, nowNanos, message);
        if (unacknowledged.size() == Wire.MAX_UNACKNOWLEDGED) {
            unacknowledged.removeFirst();
        }
        int bytes = Wire.OVERHEAD_BYTES + message.body.length() / Byte.SIZE;
        bytesInAll += bytes;
        brake.sent(bytes);
        unacknowledged.addLast(new Sent(newest, nowNanos, bytesInAll));
    }
}
