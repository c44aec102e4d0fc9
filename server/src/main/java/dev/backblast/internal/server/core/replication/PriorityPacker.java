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
 * <p>The own player and the room's fields always go, and the rest by {@link Rank}. Within a rank, a slot's priority grows with
 * every snapshot that leaves it out, and faster the nearer it is. So near players stay fresh, and nobody starves. Since a
 * client then knows different slots from different frames, this also remembers, for each such snapshot, the frame that each
 * slot came from.
 */
final class PriorityPacker {
    /** How many times faster than the farthest entity the nearest one gains priority. */
    private static final int NEAR_WEIGHT = 8;

    /** The age of a slot of which the client knows nothing usable. */
    private static final int UNKNOWN = Wire.BASELINES;

    /** The news of an entity that is just as the client expects it, with or without fields for allies. */
    private static final int UNCHANGED_BITS = 5;

    /** Players leave the crowd one part in so many, so that a room full of them still shows its rockets. */
    private static final int CROWD_SHARE = 4;

    // A candidate sorts by its rank, its priority, its bits and its place.
    private static final int BITS_SHIFT = 16;
    private static final int PRIORITY_SHIFT = 32;
    private static final int RANK_SHIFT = 60;
    private static final int MAX_PRIORITY = (1 << (RANK_SHIFT - PRIORITY_SHIFT)) - 1;

    /** From last to first. */
    private enum Rank {
        CROWD,
        PLAYER,
        /** It costs about as much to hold. */
        UNCHANGED,
        /** The one with the highest priority of all, which might be too large ever to fit among the others. */
        MOST_OVERDUE,
        PREDICTED;

        private static final Rank[] ALL = values();

        @SuppressWarnings("EnumOrdinal") // Their order is what they are for.
        long of(long candidate) {
            return (long) ordinal() << RANK_SHIFT | (candidate & ((1L << RANK_SHIFT) - 1));
        }
    }

    private final FrameHistory history;
    private final Viewpoint viewpoint;
    private final WorldCodec codec;
    private final Layout layout;
    private final int ownSlot;
    private final double nearSquared;
    private final Ration ration = new Ration();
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
            int held = ration.heldFrom(place);
            if (held > 0) {
                WorldCodec.writeHeld(held, out);
                place += held - 1;
            } else if (slot == Lineup.NONE || age[slot] != 0) {
                WorldCodec.writeEmpty(out);
            } else {
                writeNews(source(baseline, slot), slot, out);
                sentIds[slot] = (char) frame.id(slot);
                priorities[slot] = 0;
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
        ration.begin(lineup.length(), maxBits);
        int wantedBits = 0;
        int candidates = 0;
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot == Lineup.NONE) {
                wantedBits += WorldCodec.EMPTY_BITS;
                continue;
            } else if (lineup.since(slot) > lastSent) {
                priorities[slot] = 0;
                sentIds[slot] = 0;
            }
            int bits = newsBits(baseline, slot);
            wantedBits += bits;
            if (slot == ownSlot || (slot == 0 && layout.hasState())) {
                ration.grant(place, bits, 0);
            } else {
                order[candidates++] = (long) bits << BITS_SHIFT | place;
            }
        }
        if (wantedBits <= maxBits) {
            ration.grantAll();
        } else {
            handOut(frame, baseline, candidates, age);
        }
    }

    private void handOut(Frame frame, long baseline, int candidates, byte[] age) {
        Lineup lineup = viewpoint.lineup();
        // A newcomer may have to wait, but the entity that it replaced must not linger.
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot == Lineup.NONE || sentIds[slot] != frame.id(slot)) {
                ration.grant(place, ration.heldFrom(place) > 0 ? WorldCodec.EMPTY_BITS : 0, 0);
            }
        }
        int keptForCrowd = Math.min(rank(frame, candidates), ration.spareBits() / CROWD_SHARE);
        for (int i = candidates - 1; i >= 0; i--) {
            int place = (char) order[i];
            boolean isEmptied = ration.heldFrom(place) == 0;
            int bits = (char) (order[i] >>> BITS_SHIFT) - (isEmptied ? WorldCodec.EMPTY_BITS : 0);
            Rank rank = Rank.ALL[(int) (order[i] >>> RANK_SHIFT)];
            if (!ration.grant(place, bits, rank == Rank.PLAYER ? keptForCrowd : 0)) {
                int slot = lineup.slotAt(place);
                long source = isEmptied ? FrameHistory.NONE : source(baseline, slot);
                age[slot] =
                        (byte) (source == FrameHistory.NONE ? UNKNOWN : Math.min(UNKNOWN, history.newest() - source));
            }
        }
    }

    /** Sorts the candidates, and returns the bits that the crowd would take. */
    private int rank(Frame frame, int candidates) {
        int crowdBits = 0;
        int mostOverdue = -1;
        int highest = 0;
        for (int i = 0; i < candidates; i++) {
            int slot = viewpoint.lineup().slotAt((char) order[i]);
            int bits = (char) (order[i] >>> BITS_SHIFT);
            priorities[slot] = Math.min(MAX_PRIORITY, priorities[slot] + weight(frame, slot));
            Rank rank = frame.kind(slot) == Layout.PLAYER ? Rank.PLAYER : Rank.CROWD;
            if (viewpoint.predicts(slot)) {
                rank = Rank.PREDICTED;
            } else if (bits <= UNCHANGED_BITS) {
                rank = Rank.UNCHANGED;
            } else if (priorities[slot] > highest) {
                highest = priorities[slot];
                mostOverdue = i;
            }
            crowdBits += rank == Rank.CROWD ? bits : 0;
            order[i] = rank.of(order[i] | (long) priorities[slot] << PRIORITY_SHIFT);
        }
        if (mostOverdue >= 0) {
            order[mostOverdue] = Rank.MOST_OVERDUE.of(order[mostOverdue]);
        }
        Arrays.sort(order, 0, candidates);
        return crowdBits;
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
