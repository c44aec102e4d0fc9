package dev.backblast.internal.client;

import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;

/**
 * When each input is due. The server steers it by asking for a shift: so many ticks ahead of where it would otherwise
 * be. The clock gets there by running 5% fast or slow, so no input is ever dropped or doubled.
 */
final class InputClock {
    /** A tick is shortened or stretched by one of this many parts. */
    private static final int PARTS = 20;

    private final int rate;
    private long startNanos;
    private long next = Wire.FIRST_INPUT;
    private long shiftParts;
    private long wantedShift;
    private long nextNanos;

    InputClock(int rate) {
        this.rate = rate;
    }

    void start(long nowNanos) {
        startNanos = nowNanos;
        nextNanos = nowNanos;
    }

    /** The number of the input to be made next. */
    long next() {
        return next;
    }

    long nextNanos() {
        return nextNanos;
    }

    /** When a later input will be due, unless the server asks for another shift first. */
    long nanosOf(long number) {
        long ticks = number - next;
        long parts = shiftParts + Math.max(-ticks, Math.min(ticks, wantedShift * PARTS - shiftParts));
        return startNanos + Ticks.toNanos((number - Wire.FIRST_INPUT) * PARTS - parts, rate * PARTS);
    }

    /** How many inputs are due. */
    long backlog(long nowNanos) {
        long late = nowNanos - nextNanos();
        return late < 0 ? 0 : 1 + late / Ticks.toNanos(1, rate);
    }

    /** Where in the numbering a time falls, in {@linkplain Ticks#PARTS parts} of an input. */
    long partsAt(long nanos) {
        return next * Ticks.PARTS + (nanos - nextNanos) * Ticks.PARTS / Ticks.toNanos(1, rate);
    }

    /** The whole ticks of shift achieved so far. */
    long shift() {
        return Math.floorDiv(shiftParts, PARTS);
    }

    void steer(int wantedLowBits) {
        wantedShift = Wire.widen(wantedLowBits, Wire.SHIFT_BITS, shift());
    }

    void tick() {
        next++;
        shiftParts += Long.signum(wantedShift * PARTS - shiftParts);
        nextNanos = nanosOf(next);
    }

    void skipTo(long number) {
        next = number;
        nextNanos = nanosOf(next);
    }
}
