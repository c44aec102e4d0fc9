package dev.backblast.internal.client;

import dev.backblast.internal.message.EventReceiver;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;
import java.util.ArrayDeque;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Sends the ring of unacknowledged inputs, and times the round trip by their acknowledgements. */
final class InputSender {
    private static final double SMOOTHING = 0.1;

    private record Sent(long newestInput, long nanos) {}

    private final int tickRate;
    private final UplinkBrake brake;
    private final InputRing ring;
    private final EventReceiver events;
    private final ClientObserver observer;
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();

    /** What was drawn when each shot in the ring was triggered. */
    private final NavigableMap<Long, SceneClaim> scenes = new TreeMap<>();

    /** The inputs before this one have been acknowledged or skipped. */
    private long oldestOwed = Wire.FIRST_INPUT;

    private long snapshotTick;
    private long snapshotNanos;
    private long roundTripNanos;

    InputSender(InputRing ring, EventReceiver events, ClientObserver observer, int tickRate, int inputRate) {
        this.tickRate = tickRate;
        this.brake = new UplinkBrake(inputRate, tickRate, ring.window());
        this.ring = ring;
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

    void snapshotArrived(long tick, long newestReceived, int heldMillis, long nowNanos) {
        snapshotTick = tick;
        snapshotNanos = nowNanos;
        while (!unacknowledged.isEmpty() && unacknowledged.getFirst().newestInput <= newestReceived) {
            Sent sent = unacknowledged.removeFirst();
            if (sent.newestInput == newestReceived) {
                long sample = Math.max(0, nowNanos - sent.nanos - heldMillis * 1_000_000L);
                roundTripNanos =
                        roundTripNanos == 0 ? sample : roundTripNanos + (long) (SMOOTHING * (sample - roundTripNanos));
                observer.roundTrip(sample);
                brake.delivered(sent.nanos / 1e9, (double) tick / tickRate - heldMillis / 1e3, nowNanos / 1e9);
            }
        }
        forgetBefore(newestReceived + 1);
    }

    void shotTaken(long inputNumber, int action, SceneClaim scene) {
        scenes.put(SceneClaim.key(inputNumber, action), scene);
    }

    /** Inputs before this one are not sent again. */
    void forgetBefore(long number) {
        oldestOwed = Math.max(oldestOwed, number);
    }

    void write(long newest, long clockShift, long nowNanos, Inputs message) {
        long first = Math.min(newest, Math.max(oldestOwed, newest - ring.window() + 1));
        message.ackTick = (int) snapshotTick;
        message.ackHeldMillis = Wire.millis(nowNanos - snapshotNanos);
        message.clockShift = (int) clockShift;
        message.newestInput = (int) newest;
        message.body.clear();
        events.writeReceipt(message.body);
        ring.write(first, newest, message.body);
        if (!scenes.isEmpty()) {
            scenes.headMap(SceneClaim.key(first, 0)).clear();
            SceneClaim.writeAll(ring, first, newest, snapshotTick, scenes, message.body);
        }
        if (unacknowledged.size() == Wire.MAX_UNACKNOWLEDGED) {
            unacknowledged.removeFirst();
        }
        unacknowledged.addLast(new Sent(newest, nowNanos));
    }
}
