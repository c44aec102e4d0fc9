package dev.backblast.internal.server.core.input;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import java.util.OptionalInt;

/**
 * One client's inputs, from their arrival until the tick that plays them.
 *
 * <p>Each tick consumes exactly one input number, whether that input is here or not, so sending faster gains nothing.
 * The buffer deepens or shrinks without dropping an input, by asking the client to {@linkplain #wantedShift shift its
 * clock}. Only when the two are far apart for a while does it re-anchor, which changes the numbering and grants no
 * steps.
 */
public final class AdaptiveInputBuffer {
    private static final int CAPACITY = 256;
    private static final int MAX_SHIFT_REQUEST = 100;

    /** Inputs later than this for a while are cheaper to re-anchor on than to wait for. */
    private static final int HOPELESS_TICKS = 3;

    private final int maxDepth;
    private final int quarterSecond;
    private final int inputWidth;
    private final ArrivalSpread spread;
    private final Stats stats;
    private final ServerCounters counters;

    /** For each input, the tick of its arrival and then its fields. */
    private final int[] inputs;

    private OptionalInt fixedDepth;
    private long contiguousFrom = Wire.FIRST_INPUT;
    private long newest = Wire.FIRST_INPUT - 1;
    private long next = Wire.FIRST_INPUT;
    private long lastReal = Wire.FIRST_INPUT - 1;
    private long clientShift;
    private int depth;
    private int tick;
    private int dryTicks;
    private boolean inOutage;
    private boolean outageJustEnded;

    // What the last ticks looked like, to decide on re-anchoring.
    private long newestAtLastTick = Wire.FIRST_INPUT - 1;

    private long samplesAtLastTick;
    private long samplesBeforeTrouble;
    private int earlyTicks;
    private int lateSinceTick;
    private int lateArrivals;
    private long firstLateness;

    public AdaptiveInputBuffer(LoadedGame game, OptionalInt fixedDepth, Stats stats, ServerCounters counters) {
        this.fixedDepth = fixedDepth;
        this.maxDepth = game.tickRate() / 5;
        this.quarterSecond = game.extrapolationTicks();
        this.inputWidth = game.layout().inputWidth();
        this.spread = new ArrivalSpread(game.tickRate());
        this.stats = stats;
        this.counters = counters;
        this.inputs = new int[CAPACITY * (1 + inputWidth)];
        this.depth = fixedDepth.orElse(0);
    }

    /** Holds the buffer at a depth from now on, or with none lets it adapt. */
    public void setFixedDepth(OptionalInt ticks) {
        fixedDepth = ticks;
        depth = ticks.orElse(depth);
    }

    /** Whether any input has arrived. Until then there is no numbering, and the player waits. */
    public boolean started() {
        return newest >= Wire.FIRST_INPUT;
    }

    public long newest() {
        return newest;
    }

    /** The input number that the last tick consumed. */
    public long played() {
        return next - 1;
    }

    /** Whether the last tick was played without its input. */
    public boolean starved() {
        return dryTicks > 0;
    }

    /** The target depth, in ticks beyond the median arrival. */
    public int depthTicks() {
        return depth;
    }

    /** The depth so far, which trails the target while the client shifts its clock. */
    public long reachedDepthTicks() {
        return clientShift - spread.median();
    }

    /** How far the client should have moved its clock ahead, in all. Being absolute, it is safe to repeat or lose. */
    public long wantedShift() {
        long change = !started() ? 0 : spread.median() + depth - clientShift;
        return clientShift + Math.max(-MAX_SHIFT_REQUEST, Math.min(MAX_SHIFT_REQUEST, change));
    }

    /** Takes the inputs of one packet that are newer than all before. */
    public void receive(InputRing packet, long first, long last, int shiftLowBits) {
        clientShift = Wire.widen(shiftLowBits, Wire.SHIFT_BITS, clientShift);
        if (!started()) {
            next = Math.max(first, last - maxDepth);
        }
        if (first > newest + 1) {
            contiguousFrom = first;
        }
        // An outage says nothing about the next ten seconds, so its backlog is no sample of the jitter.
        // One does not follow another at once, or a median that is far off would make every packet one, for good.
        inOutage |= started() && !outageJustEnded && next - first + clientShift - spread.median() > quarterSecond;
        for (long number = first; number <= last; number++) {

            inputs[at(number)] = tick;
            packet.get(number, inputs, at(number) + 1);
            if (!inOutage) {
                spread.add(next - number + clientShift);
            }
        }
        newest = last;
        outageJustEnded = inOutage && next - last < HOPELESS_TICKS;
        inOutage &= !outageJustEnded;
    }

    /**
     * Consumes this tick's input number. With its input missing, {@code input} keeps the last movement for a quarter
     * of a second, and then goes neutral. Shots are not part of it, so none is ever repeated.
     */
    public void play(Tuple input) {
        if (spread.added() != samplesAtLastTick) {
            spread.endTick();
            retarget();
        }
        reanchorIfFarOff();
        if (next >= contiguousFrom && next <= newest) {
            input.load(inputs, at(next) + 1);
            Stats.count(stats.inputsByWait, tick - inputs[at(next)]);
            lastReal = next;
            dryTicks = 0;
        } else {
            stats.starvedTicks++;
            counters.starvedTicks++;
            if (++dryTicks > quarterSecond) {
                input.neutralize();
            }
        }

        Stats.count(stats.ticksByDepth, depth);
        Stats.count(counters.ticksByDepth, depth);
        next++;
        tick++;
    }

    private void retarget() {
        if (fixedDepth.isEmpty()) {
            depth = Math.min(spread.depth(), maxDepth);
        }
    }

    private void reanchorIfFarOff() {
        if (earlyTicks == 0 && lateArrivals == 0) {
            samplesBeforeTrouble = samplesAtLastTick;
        }
        long lead = newest - next;
        earlyTicks = lead > depth + quarterSecond ? earlyTicks + 1 : 0;
        if (newest != newestAtLastTick) {
            noteLateness(-lead);
        }
        boolean staysLate =
                lateArrivals >= HOPELESS_TICKS && newest != newestAtLastTick && tick - lateSinceTick >= quarterSecond;
        if (staysLate || earlyTicks > quarterSecond || lead >= CAPACITY / 2) {

            next = Math.max(newest - depth, lastReal + 1);
            spread.recentre(samplesBeforeTrouble, next - newest + clientShift);
            earlyTicks = 0;
            lateArrivals = 0;
            inOutage = false;
            counters.reanchors++;
            retarget();
        }
        newestAtLastTick = newest;
        samplesAtLastTick = spread.added();
    }

    private void noteLateness(long lateness) {
        if (lateness < HOPELESS_TICKS) {
            lateArrivals = 0;
        } else if (lateArrivals == 0 || lateness < firstLateness - HOPELESS_TICKS) {
            // Lateness that is falling is a queue that drains, and will mend by itself.
            lateArrivals = 1;
            lateSinceTick = tick;
            firstLateness = lateness;
        } else {
            lateArrivals++;
        }
    }

    private int at(long number) {
        return (int) (number & (CAPACITY - 1)) * (1 + inputWidth);
    }
}
