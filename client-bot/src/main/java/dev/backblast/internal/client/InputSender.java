package dev.backblast.internal.client;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Wire;

/** Sends the ring of unacknowledged inputs, and times the round trip by their acknowledgements. */
final class InputSender {
    private final InputRing ring;
    private final ClientObserver observer;

    // By the number of a packet's newest input: that number, and when the packet left.
    private final long[] sentNumbers = new long[InputRing.CAPACITY];
    private final long[] sentNanos = new long[InputRing.CAPACITY];

    private long acknowledged = Wire.FIRST_INPUT - 1;
    private long oldestUnsent = Wire.FIRST_INPUT;
    private long snapshotTick;
    private long snapshotNanos;

    InputSender(InputRing ring, ClientObserver observer) {
        this.ring = ring;
        this.observer = observer;
    }

    void snapshotArrived(long tick, long newestReceived, int heldMillis, long nowNanos) {
        snapshotTick = tick;
        snapshotNanos = nowNanos;
        int index = index(newestReceived);
        if (newestReceived > acknowledged && sentNumbers[index] == newestReceived) {
            observer.roundTrip(Math.max(0, nowNanos - sentNanos[index] - heldMillis * 1_000_000L));
        }
        acknowledged = Math.max(acknowledged, newestReceived);
    }

    /** Inputs before this one are no longer in the ring. */
    void forgetBefore(long number) {
        oldestUnsent = number;
    }

    void write(long newest, long clockShift, long nowNanos, Inputs message) {
        long first = Math.max(Math.max(acknowledged + 1, oldestUnsent), newest - ring.window() + 1);
        message.ackTick = (int) snapshotTick;
        message.ackHeldMillis = Wire.millis(nowNanos - snapshotNanos);
        message.clockShift = (int) clockShift;
        message.newestInput = (int) newest;
        message.ring.clear();
        ring.write(Math.min(first, newest), newest, message.ring);
        sentNumbers[index(newest)] = newest;
        sentNanos[index(newest)] = nowNanos;
    }

    private static int index(long number) {
        return (int) (number & (InputRing.CAPACITY - 1));
    }
}
