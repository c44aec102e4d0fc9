package dev.backblast.internal.client;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;

/** A client's ticks. Each makes one input from the controls and has it predicted, and some send the ring. */
final class InputLoop {
    /** Frames are taken to last this much longer than the last did, since they are never quite even. */
    private static final double FRAME_MARGIN = 1.25;

    private static final long LONGEST_FRAME_NANOS = Ticks.NANOS_PER_SECOND / 5;

    private final InputClock clock;
    private final PlayerControls controls;
    private final InputRing ring;
    private final InputSender sender;
    private final OwnPlayer own;
    private long lastTickNanos;
    private long lastUpdateNanos;

    InputLoop(InputClock clock, PlayerControls controls, InputRing ring, InputSender sender, OwnPlayer own) {
        this.clock = clock;
        this.controls = controls;
        this.ring = ring;
        this.sender = sender;
        this.own = own;
    }

    /** Starts from the first snapshot. */
    void start(long nowNanos) {
        lastUpdateNanos = nowNanos;
        clock.start(nowNanos);
        controls.resumeFrom(own.confirmed().input());
        own.restartAfter(clock.next() - 1);
    }

    long nextTickNanos() {
        return clock.nextNanos();
    }

    /** When the next tick that sends the ring is due. */
    long nextPacketNanos() {
        long number = clock.next();
        while (!sender.sendsWith(number)) {
            number++;
        }
        return clock.nanosOf(number);
    }

    /** The share of the time from the last tick to the next that is still to pass. */
    double remainingOfTick(long nowNanos) {
        long untilTick = clock.nextNanos() - nowNanos;
        return untilTick <= 0 ? 0 : Math.min(1, (double) untilTick / (clock.nextNanos() - lastTickNanos));
    }

    /** Takes what the newest snapshot says of our inputs: which was played, which have come, and when they should. */
    void snapshotArrived(Snapshot snapshot, long tick, long nowNanos) {
        long played = Wire.widen(snapshot.playedInput, Wire.INPUT_BITS, clock.next());
        own.confirm(played);
        clock.steer(snapshot.wantedShift);
        sender.snapshotArrived(tick, played + snapshot.bufferedInputs, snapshot.heldMillis, nowNanos);
    }

    /** Runs the ticks that are due. Returns whether a packet is due too, in which case it is filled in. */
    boolean update(long nowNanos, Inputs packet) {
        long backlog = clock.backlog(nowNanos);
        if (backlog == 0) {
            controls.keepTaps();
        } else if (backlog > ring.window()) {
            resync(nowNanos);
        }
        boolean send = false;
        while (nowNanos - clock.nextNanos() >= 0) {
            send |= sender.sendsWith(clock.next());
            tick();
        }
        long frameNanos = nowNanos - lastUpdateNanos > LONGEST_FRAME_NANOS ? 0 : nowNanos - lastUpdateNanos;
        lastUpdateNanos = nowNanos;
        controls.endFrame(clock.partsAt(nowNanos + (long) (FRAME_MARGIN * frameNanos)));
        if (send) {
            sender.write(clock.next() - 1, clock.shift(), nowNanos, packet);
        }
        return send;
    }

    private void tick() {
        own.beginTick();
        controls.commit(ring, clock.next());
        own.predictor().step();
        lastTickNanos = clock.nextNanos();
        clock.tick();
    }

    /**
     * After a suspension too long to make up for: skips the numbers that the server has consumed meanwhile, and takes
     * up from its state with the neutral input that it has been playing.
     */
    private void resync(long nowNanos) {
        long lastMade = clock.next() - 1;
        long due = lastMade + clock.backlog(nowNanos);
        long resumeAfter = Math.min(due - 1, Math.max(own.playedInput(), due - ring.window()));
        ring.skip(lastMade, resumeAfter);
        clock.skipTo(resumeAfter + 1);
        sender.forgetBefore(resumeAfter + 1);
        own.snapAfter(resumeAfter);
        while (clock.next() < due) {
            controls.commitNeutral(ring, clock.next());
            own.predictor().step();
            clock.skipTo(clock.next() + 1);
        }
    }
}
