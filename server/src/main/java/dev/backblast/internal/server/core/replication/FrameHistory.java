package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A room's recent snapshot frames by number, and the newest coded against each of them.
 *
 * <p>Coding happens once for each baseline in use, however many clients share it. A client's snapshot is then only a
 * copy of bits.
 */
public final class FrameHistory {
    /** The frame number of a baseline that the client does not have. */
    static final long NONE = -1;

    /** The newest frame's entities, coded against one baseline, in the order of the room's lineup. */
    static final class Coding {
        private final BitBuffer bits = new BitBuffer();
        private int[] starts = {};
        private int[] ends = {};
        private boolean[] whole = {};
        private long frameNumber = NONE;

        boolean isWhole(int slot) {
            return whole[slot];
        }

        int length() {
            return bits.length();
        }

        int length(int slot) {
            return ends[slot] - starts[slot];
        }

        void copyAll(BitBuffer out) {
            out.append(bits);
        }

        void copy(int slot, BitBuffer out) {
            out.append(bits, starts[slot], ends[slot]);
        }
    }

    private final WorldCodec codec;
    private final Frame[] frames;

    /** By the baseline's age in frames. Age 0 is the coding against nothing. */
    private final Coding[] codings = new Coding[Wire.BASELINES];

    /** Likewise, for the fields that only allies are sent. */
    private final Coding[] alliedCodings;

    /** Of every entity, for the members who see them all. */
    private final Lineup lineup;

    private final BitBuffer scratch = new BitBuffer();

    private long newest = NONE;

    /** Makes a history of at least so many frames, and never fewer than can be baselines. */
    public FrameHistory(Layout layout, WorldCodec codec, int capacity) {
        this.codec = codec;
        this.lineup = new Lineup(layout.hasState());
        this.frames = new Frame[Integer.highestOneBit(2 * Math.max(capacity, Wire.BASELINES) - 1)];
        this.alliedCodings = new Coding[codec.hasAlliedFields() ? Wire.BASELINES : 0];
        Arrays.setAll(alliedCodings, unused -> new Coding());
        Arrays.setAll(frames, unused -> new Frame(layout));
        Arrays.setAll(codings, unused -> new Coding());
    }

    public void capture(RoomWorld world) {
        newest++;
        Frame frame = newestFrame();
        world.capture(frame);
        BitSet occupied = new BitSet(frame.slots());
        for (int slot = 0; slot < frame.slots(); slot++) {
            occupied.set(slot, frame.kind(slot) != Layout.EMPTY);
        }
        lineup.update(frame, newest, occupied, lineup);
    }

    Lineup lineup() {
        return lineup;
    }

    /** An empty buffer, lent to each of the room's clients in turn. */
    BitBuffer scratch() {
        scratch.clear();
        return scratch;
    }

    long newest() {
        return newest;
    }

    Frame newestFrame() {
        return frame(newest);
    }

    int capacity() {
        return frames.length;
    }

    long oldest() {
        return Math.max(0, newest - frames.length + 1);
    }

    /** A frame from the oldest to the newest. */
    Frame frame(long number) {
        return frames[(int) (number & (frames.length - 1))];
    }

    boolean hasAlliedFields() {
        return alliedCodings.length > 0;
    }

    /** An earlier frame, unless it is too old to be a baseline. */
    @Nullable
    Frame baseline(long number) {
        return number == NONE || newest - number >= Wire.BASELINES ? null : frame(number);
    }

    Coding against(long baselineNumber) {
        return coded(baselineNumber, false);
    }

    Coding alliedAgainst(long baselineNumber) {
        return coded(baselineNumber, true);
    }

    static int index(long number) {
        return (int) (number & (Wire.BASELINES - 1));
    }

    private Coding coded(long baselineNumber, boolean allied) {
        Frame base = baseline(baselineNumber);
        Coding coding = (allied ? alliedCodings : codings)[base == null ? 0 : (int) (newest - baselineNumber)];
        if (coding.frameNumber != newest) {
            code(newestFrame(), base, coding, allied);
        }
        return coding;
    }

    private void code(Frame frame, @Nullable Frame base, Coding coding, boolean allied) {
        coding.frameNumber = newest;
        coding.bits.clear();
        if (coding.starts.length < frame.slots()) {
            coding.starts = new int[2 * frame.slots()];
            coding.ends = new int[coding.starts.length];
            coding.whole = new boolean[coding.starts.length];
        }
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot == Lineup.NONE) {
                WorldCodec.writeEmpty(coding.bits);
                continue;
            }
            coding.starts[slot] = coding.bits.length();
            if (allied) {
                codec.writeAllied(frame, base, slot, coding.bits);
            } else {
                coding.whole[slot] = codec.writeEntity(frame, base, slot, coding.bits);
            }
            coding.ends[slot] = coding.bits.length();
        }
    }
}
