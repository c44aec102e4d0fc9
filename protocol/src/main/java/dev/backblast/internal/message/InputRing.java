package dev.backblast.internal.message;

import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Rings;
import dev.backblast.internal.sim.Tuple;
import java.util.Arrays;

/**
 * A client's recent inputs by number, and their form on the wire. Each packet repeats all the inputs that the server
 * has not acknowledged, so a lost packet leaves no gap.
 *
 * <pre>
 * count - 1               Exp-Golomb, order 2
 * for each action:        its shot counter before the first input, 12 bits
 * the first input:        each field whole, then a bit for each action: its counter rose
 * until count is reached: 0, Exp-Golomb   so many inputs (less one) repeat the one before, without actions
 *                         1, each field as a delta against the one before, then the action bits
 * </pre>
 */
public final class InputRing {
    /** How many inputs are remembered, unless the ring has {@linkplain #grow grown}. */
    public static final int CAPACITY = 256;

    private static final int MAX_BITS = 8 * 975;
    private static final int COUNT_ORDER = 2;

    private final FieldCodec[] codecs;
    private final int actions;
    private final int window;

    /** For each input, its fields and then each action's shot counter. */
    private int[] entries;

    private int capacity = CAPACITY;

    private final int width;

    public InputRing(LoadedGame game) {
        this(FieldCodec.of(game.schema().input()), game.schema().actions().size(), game.tickRate());
    }

    private InputRing(FieldCodec[] codecs, int actions, int maxWindow) {
        this.codecs = codecs;
        this.actions = actions;
        width = codecs.length + actions;
        entries = new int[CAPACITY * width];
        int worstBits = 2
                + actions
                + Arrays.stream(codecs).mapToInt(FieldCodec::maxDeltaBits).sum();
        window = Math.min(Math.min(maxWindow, CAPACITY / 2), MAX_BITS / worstBits);
        int start = at(Wire.FIRST_INPUT - 1);
        Arrays.fill(entries, start + codecs.length, start + width, Wire.SHOTS_AT_START);
    }

    /** An empty ring for the same game, which shares this one's tables. */
    public InputRing another() {
        return new InputRing(codecs, actions, window);
    }

    /** The most inputs in one packet: a second's worth, if they are sure to fit. */
    public int window() {
        return window;
    }

    /** Stores the input that follows {@code number - 1}, with a bit in {@code actionMask} for each action it starts. */
    public void put(long number, Tuple input, int actionMask) {
        input.store(entries, at(number));
        raiseCounters(number, actionMask);
    }

    /** Makes room for twice as many inputs, and keeps those up to the newest. */
    public void grow(long newest) {
        entries = Rings.doubled(entries, capacity, newest);
        capacity *= 2;
    }

    public int capacity() {
        return capacity;
    }

    /** Carries the shot counters over numbers that the client skips. */
    public void skip(long lastPut, long lastSkipped) {
        System.arraycopy(entries, at(lastPut), entries, at(lastSkipped), width);
    }

    public void get(long number, Tuple into) {
        into.load(entries, at(number));
    }

    public void get(long number, int[] into, int offset) {
        System.arraycopy(entries, at(number), into, offset, codecs.length);
    }

    /** An action's shot counter, as the given input left it. */
    public int shots(long number, int action) {
        return entries[at(number) + codecs.length + action];
    }

    /** A bit for each action that the input starts. */
    public int actionMask(long number) {
        int mask = 0;
        for (int action = 0; action < actions; action++) {
            mask |= Wire.shotsBetween(shots(number - 1, action), shots(number, action)) << action;
        }
        return mask;
    }

    /** Whether any of these inputs, which are no more than the {@link #window}, starts an action. */
    public boolean hasShots(long first, long last) {
        return !Rings.same(
                entries, at(first - 1) + codecs.length, entries, at(last) + codecs.length, width - codecs.length);
    }

    /** Writes the inputs from {@code first} to {@code last}, which are no more than the {@link #window}. */
    public void write(long first, long last, BitBuffer out) {
        out.writeGolomb((int) (last - first), COUNT_ORDER);
        for (int action = 0; action < actions; action++) {
            out.write(shots(first - 1, action), Wire.SHOT_BITS);
        }
        for (int i = 0; i < codecs.length; i++) {
            codecs[i].writeWhole(entries[at(first) + i], out);
        }
        out.write(actionMask(first), actions);
        long number = first + 1;
        while (number <= last) {
            int run = 0;
            while (number + run <= last && repeats(number + run)) {
                run++;
            }
            out.writeBit(run == 0);
            if (run > 0) {
                out.writeGolomb(run - 1, 0);
                number += run;
                continue;
            }
            for (int i = 0; i < codecs.length; i++) {
                codecs[i].writeDelta(entries[at(number) + i], entries[at(number - 1) + i], out);
            }
            out.write(actionMask(number), actions);
            number++;
        }
    }

    /** Reads a packet's inputs, of which the newest is {@code last}, and returns the number of the first. */
    public long read(long last, BitBuffer in) {
        long first = last - MalformedException.inRange(in.readGolomb(COUNT_ORDER), 0, window - 1, "too many inputs");
        for (int action = 0; action < actions; action++) {
            entries[at(first - 1) + codecs.length + action] = in.read(Wire.SHOT_BITS);
        }
        for (int i = 0; i < codecs.length; i++) {
            entries[at(first) + i] = codecs[i].readWhole(in);
        }
        raiseCounters(first, in.read(actions));
        long number = first + 1;
        while (number <= last) {
            if (in.readBit()) {
                for (int i = 0; i < codecs.length; i++) {
                    entries[at(number) + i] = codecs[i].readDelta(entries[at(number - 1) + i], in);
                }
                raiseCounters(number++, in.read(actions));
                continue;
            }
            long end = number + MalformedException.inRange(in.readGolomb(0), 0, last - number, "run too long");
            for (; number <= end; number++) {
                System.arraycopy(entries, at(number - 1), entries, at(number), width);
            }
        }
        return first;
    }

    private void raiseCounters(long number, int actionMask) {
        for (int action = 0; action < actions; action++) {
            int raised = shots(number - 1, action) + (actionMask >>> action & 1);
            entries[at(number) + codecs.length + action] = Wire.shotsBetween(0, raised);
        }
    }

    private boolean repeats(long number) {
        return Rings.same(entries, at(number), entries, at(number - 1), width);
    }

    private int at(long number) {
        return (int) (number & (capacity - 1)) * width;
    }
}
