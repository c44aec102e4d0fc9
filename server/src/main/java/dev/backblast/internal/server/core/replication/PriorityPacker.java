package dev.backblast.internal.server.core.replication;

import dev.backblast.game.Sight;
import dev.backblast.game.World;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one client's entities slot by slot, when it may not see them all or they do not all fit in a datagram.
 *
 * <p>What the client predicts goes first. Any other slot's priority grows with every snapshot that leaves it out, and faster
 * the nearer it is. So near players stay fresh, and nobody starves. Since a client then knows different slots from different
 * frames, this also remembers, for each such snapshot, the frame that each slot came from.
 */
final class PriorityPacker {
    /** How many times faster than the farthest entity the nearest one gains priority. */
    private static final int NEAR_WEIGHT = 8;

    /** The age of a slot of which the client knows nothing usable. */
    private static final int UNKNOWN = Wire.BASELINES;

    private static final int PLACE_BITS = 16;

    private static final int MAX_PRIORITY = (1 << 30) - 1;

    /** Sorts a slot above any priority. */
    private static final long FIRST = (MAX_PRIORITY + 1L) << (2 * PLACE_BITS);

    private final FrameHistory history;
    private final Viewpoint viewpoint;
    private final WorldCodec codec;
    private final Layout layout;
    private final int ownSlot;
    private final double nearSquared;
    private int[] priorities = new int[0];

    /** The id of the entity of which the client was last sent news in each slot. */
    private final char[] sentIds = new char[World.MAX_ENTITIES];

    /** For each recent packed snapshot: by how many frames each slot's state is older than the snapshot. */
    private final byte[][] ages = new byte[Wire.BASELINES][0];

    private final long[] packedFrames = new long[Wire.BASELINES];
    private long[] order = new long[0];
    private long lastPacked = FrameHistory.NONE;

    PriorityPacker(Viewpoint viewpoint, WorldCodec codec, LoadedGame game) {
        this.history = viewpoint.history();
        this.viewpoint = viewpoint;
        this.codec = codec;
        this.layout = game.layout();
        this.ownSlot = viewpoint.ownSlot();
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
        choose(frame, baseline, lastSent, maxBits, age);
        Lineup lineup = viewpoint.lineup();
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot == Lineup.NONE) {
                WorldCodec.writeEmpty(out);
                continue;
            }
            if (lineup.since(slot) > lastSent) {
                sentIds[slot] = 0;
            }
            if (age[slot] == 0) {
                writeNews(source(baseline, slot), slot, out);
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

    /** Tells of the own entities that were new in what was just written. Their bits were counted with their news. */
    void writeLaunches(long baseline, BitBuffer out) {
        List<Launch> sent = new ArrayList<>();
        boolean othersWait = false;
        Lineup lineup = viewpoint.lineup();
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            Launch launch = slot == Lineup.NONE ? null : newLaunch(source(baseline, slot), slot);
            if (launch != null && ages[FrameHistory.index(history.newest())][slot] == 0) {
                sent.add(launch);
            } else {
                othersWait |= launch != null;
            }
        }
        Launch.writeAll(sent, othersWait, history.newestFrame().tick(), out);
    }

    /** The bits of a slot's news. */
    int newsBits(long baseline, int slot) {
        long source = source(baseline, slot);
        int bits = history.against(source).length(slot);
        if (codec.hasAlliedFields(history.newestFrame().kind(slot))) {
            bits += viewpoint.sight(slot) == Sight.ALLIED ? allied(source, slot).length(slot) : 1;
        }
        Launch launch = newLaunch(source, slot);
        return launch == null ? bits : bits + launch.bits(history.newestFrame().tick());
    }

    private @Nullable Launch newLaunch(long source, int slot) {
        return source == FrameHistory.NONE ? viewpoint.launchIn(slot) : null;
    }

    private void writeNews(long source, int slot, BitBuffer out) {
        history.against(source).copy(slot, out);
        if (history.against(source).isWhole(slot)) {
            out.truncate(out.length() - WorldCodec.APPEARANCE_BITS);
            out.write(viewpoint.appearances(slot), WorldCodec.APPEARANCE_BITS);
        }
        if (!codec.hasAlliedFields(history.newestFrame().kind(slot))) {
            return;
        } else if (viewpoint.sight(slot) == Sight.ALLIED) {
            allied(source, slot).copy(slot, out);
        } else {
            out.writeBit(false);
        }
    }

    private FrameHistory.Coding allied(long source, int slot) {
        return history.alliedAgainst(viewpoint.ifAlliedSince(source, slot));
    }

    /** Leaves age 0 for the slots to send, and gives the others the age of what the client will go on knowing. */
    private void choose(Frame frame, long baseline, long lastSent, int maxBits, byte[] age) {
        if (order.length < frame.slots()) {
            order = new long[frame.slots() + 16];
            priorities = Arrays.copyOf(priorities, order.length);
        }
        Lineup lineup = viewpoint.lineup();
        int spareBits = maxBits;
        int wantedBits = 0;
        int candidates = 0;
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot == Lineup.NONE) {
                spareBits -= WorldCodec.EMPTY_BITS;
                continue;
            }
            priorities[slot] = lineup.since(slot) > lastSent ? 0 : priorities[slot];
            int extraBits = newsBits(baseline, slot) - WorldCodec.HELD_BITS;
            spareBits -= WorldCodec.HELD_BITS;
            if (extraBits <= 0 || slot == ownSlot || (slot == 0 && layout.hasState())) {
                spareBits -= extraBits;
            } else {
                wantedBits += extraBits;
                order[candidates++] = (long) extraBits << PLACE_BITS | place;
            }
        }
        if (wantedBits > spareBits) {
            ration(frame, baseline, candidates, spareBits, age);
        }
    }

    private void ration(Frame frame, long baseline, int candidates, int bits, byte[] age) {
        for (int i = 0; i < candidates; i++) {
            int slot = viewpoint.lineup().slotAt((char) order[i]);
            priorities[slot] = Math.min(MAX_PRIORITY, priorities[slot] + weight(frame, slot));
            order[i] |= (long) priorities[slot] << (2 * PLACE_BITS) | (viewpoint.predicts(slot) ? FIRST : 0);
        }
        Arrays.sort(order, 0, candidates);
        int spareBits = bits;
        for (int i = candidates - 1; i >= 0; i--) {
            int slot = viewpoint.lineup().slotAt((char) order[i]);
            int extraBits = (char) (order[i] >>> PLACE_BITS);
            if (extraBits <= spareBits) {
                spareBits -= extraBits;
            } else {
                long source = source(baseline, slot);
                age[slot] =
                        (byte) (source == FrameHistory.NONE ? UNKNOWN : Math.min(UNKNOWN, history.newest() - source));
            }
        }
    }

    /** The frame from which the client knows a slot, if it has the baseline snapshot. */
    private long source(long baseline, int slot) {
        if (!packed(baseline)) {
            return viewpoint.ifShownSince(baseline, slot);
        }
        byte[] age = ages[FrameHistory.index(baseline)];
        int frames = slot < age.length ? age[slot] : 0;
        return frames == UNKNOWN ? FrameHistory.NONE : viewpoint.ifShownSince(baseline - frames, slot);
    }

    /** A spectator is equally near to everything. */
    private int weight(Frame frame, int slot) {
        double distance = ownSlot == Frame.NO_SLOT
                ? 0
                : layout.distance(frame.rows(), frame.at(slot), frame.rows(), frame.at(ownSlot));
        return (int) (16 * (1 + (NEAR_WEIGHT - 1) * nearSquared / (nearSquared + distance * distance)));
    }

    private void assumeAllSent(@Nullable Frame previous) {
        for (int slot = 0; slot < sentIds.length; slot++) {
            sentIds[slot] = (char) (previous == null ? 0 : previous.id(slot));
        }
    }
}
