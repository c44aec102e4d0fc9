package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.RoomWorld;
import java.util.Arrays;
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

    /** The newest frame's slots, coded against one baseline. */
    static final class Coding {
        private final BitBuffer bits = new BitBuffer();
        private int[] starts = new int[1];
        private long frameNumber = NONE;

        int length() {
            return bits.length();
        }

        int length(int slot) {
            return starts[slot + 1] - starts[slot];
        }

        void copyAll(BitBuffer out) {
            out.append(bits, 0, bits.length());
        }

        void copy(int slot, BitBuffer out) {
            out.append(bits, starts[slot], starts[slot + 1]);
        }
    }

    private final WorldCodec codec;
    private final Frame[] frames = new Frame[Wire.BASELINES];

    /** By the baseline's age in frames. Age 0 is the coding against nothing. */
    private final Coding[] codings = new Coding[Wire.BASELINES];

    private final BitBuffer scratch = new BitBuffer();
    private final BitBuffer eventScratch = new BitBuffer();
    private long newest = NONE;

    public FrameHistory(Layout layout, WorldCodec codec) {
        this.codec = codec;
        Arrays.setAll(frames, unused -> new Frame(layout));
        Arrays.setAll(codings, unused -> new Coding());
    }

    public void capture(RoomWorld world) {
        newest++;
        world.capture(newestFrame());
    }

    /** An empty buffer, lent to each of the room's clients in turn. */
    BitBuffer scratch() {
        scratch.clear();
        return scratch;
    }

    /** Another, for use while the first is in use. */
    BitBuffer eventScratch() {
        return eventScratch;
    }

    long newest() {
        return newest;
    }

    Frame newestFrame() {
        return frames[index(newest)];
    }

    /** An earlier frame, unless it is too old to be a baseline. */
    @Nullable
    Frame baseline(long number) {
        return number == NONE || newest - number >= Wire.BASELINES ? null : frames[index(number)];
    }

    Coding against(long baselineNumber) {
        Frame base = baseline(baselineNumber);
        Coding coding = codings[base == null ? 0 : (int) (newest - baselineNumber)];
        if (coding.frameNumber != newest) {
            code(newestFrame(), base, coding);
        }
        return coding;
    }

    static int index(long number) {
        return (int) (number & (Wire.BASELINES - 1));
    }

    private void code(Frame frame, @Nullable Frame base, Coding coding) {
        coding.frameNumber = newest;
        coding.bits.clear();
        if (coding.starts.length <= frame.slots()) {
            coding.starts = new int[2 * frame.slots() + 1];
        }
        for (int slot = 0; slot < frame.slots(); slot++) {
            codec.writeSlot(frame, base, slot, coding.bits);
            coding.starts[slot + 1] = coding.bits.length();
        }
    }
}
