package dev.backblast.internal.server.core.replication;

import dev.backblast.game.World;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Chooses one client's entities when the world does not fit in a datagram.
 *
 * <p>A slot's priority grows with every snapshot that leaves it out, and faster the nearer it is. So near players stay
 * fresh, and nobody starves. Since a client then knows different slots from different frames, this also remembers, for
 * each such snapshot, the frame that each slot came from.
 */
final class PriorityPacker {
    /** How many times faster than the farthest entity the nearest one gains priority. */
    private static final int NEAR_WEIGHT = 8;

    /** The age of a slot of which the client knows nothing usable. */
    private static final int UNKNOWN = Wire.BASELINES;

    private static final int SLOT_BITS = 16;

    private final FrameHistory history;
    private final int ownSlot;
    private final double nearSquared;
    private final int[] priorities = new int[World.MAX_ENTITIES];

    /** The id of the entity of which the client was last sent news in each slot. */
    private final char[] sentIds = new char[World.MAX_ENTITIES];

    /** For each recent packed snapshot: by how many frames each slot's state is older than the snapshot. */
    private final byte[][] ages = new byte[Wire.BASELINES][0];

    private final long[] packedFrames = new long[Wire.BASELINES];
    private long[] order = new long[0];
    private long lastPacked = FrameHistory.NONE;

    PriorityPacker(FrameHistory history, int ownSlot, LoadedGame game) {
        this.history = history;
        this.ownSlot = ownSlot;
        double near = game.topStep() * game.tickRate() / 2;
        this.nearSquared = near * near;
        Arrays.fill(packedFrames, FrameHistory.NONE);
    }

    /** Whether the snapshot of a frame went through this packer, rather than carrying the whole world. */
    boolean packed(long frameNumber) {
        return frameNumber != FrameHistory.NONE && packedFrames[FrameHistory.index(frameNumber)] == frameNumber;
    }

    /** Writes every slot of the newest frame in at most {@code maxBits}, which must allow for the own player. */
    void write(long baseline, long lastSent, int maxBits, BitBuffer out) {
        Frame frame = history.newestFrame();
        int index = FrameHistory.index(history.newest());
        if (ages[index].length < frame.slots()) {
            ages[index] = new byte[frame.slots() + 16];
        }
        if (lastSent != lastPacked) {
            assumeAllSent(history.baseline(lastSent));
        }
        byte[] age = ages[index];
        Arrays.fill(age, (byte) 0);
        choose(frame, baseline, maxBits, age);
        for (int slot = 0; slot < frame.slots(); slot++) {
            if (age[slot] == 0) {
                history.against(source(baseline, slot)).copy(slot, out);
                sentIds[slot] = (char) frame.id(slot);
                priorities[slot] = 0;
            } else if (sentIds[slot] == frame.id(slot)) {
                WorldCodec.writeHeld(out);
            } else {
                // A newcomer has to wait, but the entity that it replaced must not linger.
                WorldCodec.writeEmpty(out);
                age[slot] = UNKNOWN;
            }
        }
        packedFrames[index] = history.newest();
        lastPacked = history.newest();
    }

    /** Leaves age 0 for the slots to send, and gives the others the age of what the client will go on knowing. */
    private void choose(Frame frame, long baseline, int maxBits, byte[] age) {
        if (order.length < frame.slots()) {
            order = new long[frame.slots() + 16];
        }
        int spareBits = maxBits - frame.slots() * WorldCodec.HELD_BITS;
        int candidates = 0;
        for (int slot = 0; slot < frame.slots(); slot++) {
            int extraBits = extraBits(baseline, slot);
            if (extraBits <= 0 || slot == ownSlot) {
                spareBits -= extraBits;
            } else {
                priorities[slot] += weight(frame, slot);
                order[candidates++] = (long) priorities[slot] << (2 * SLOT_BITS) | (long) extraBits << SLOT_BITS | slot;
            }
        }
        Arrays.sort(order, 0, candidates);
        for (int i = candidates - 1; i >= 0; i--) {
            int slot = (char) order[i];
            int extraBits = (char) (order[i] >>> SLOT_BITS);
            if (extraBits <= spareBits) {
                spareBits -= extraBits;
            } else {
                long source = source(baseline, slot);
                age[slot] =
                        (byte) (source == FrameHistory.NONE ? UNKNOWN : Math.min(UNKNOWN, history.newest() - source));
            }
        }
    }

    private int extraBits(long baseline, int slot) {
        return history.against(source(baseline, slot)).length(slot) - WorldCodec.HELD_BITS;
    }

    /** The frame from which the client knows a slot, if it has the baseline snapshot. */
    private long source(long baseline, int slot) {
        if (!packed(baseline)) {
            return baseline;
        }
        byte[] age = ages[FrameHistory.index(baseline)];
        int frames = slot < age.length ? age[slot] : 0;
        return frames == UNKNOWN ? FrameHistory.NONE : baseline - frames;
    }

    private int weight(Frame frame, int slot) {
        int[] rows = frame.rows();
        double dx = rows[frame.at(slot) + Layout.X] - rows[frame.at(ownSlot) + Layout.X];
        double dy = rows[frame.at(slot) + Layout.Y] - rows[frame.at(ownSlot) + Layout.Y];
        return (int) (16 * (1 + (NEAR_WEIGHT - 1) * nearSquared / (nearSquared + dx * dx + dy * dy)));
    }

    private void assumeAllSent(@Nullable Frame previous) {
        for (int slot = 0; slot < sentIds.length; slot++) {
            sentIds[slot] = (char) (previous == null ? 0 : previous.id(slot));
        }
    }
}
