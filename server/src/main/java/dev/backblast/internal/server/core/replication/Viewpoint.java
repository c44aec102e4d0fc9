package dev.backblast.internal.server.core.replication;

import dev.backblast.game.Sight;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What one member sees of its room, as the rules said before each of its snapshots. Until they first say anything but
 * {@link Sight#VISIBLE}, it shares its snapshots' entities with all the others, and nothing is kept here.
 */
public final class Viewpoint {
    private final RoomWorld world;
    private final RoomMember member;
    private final FrameHistory history;
    private boolean selective;

    // Everything was in sight from the first of these frames until just before the second.
    private long firstFrame = Long.MAX_VALUE;
    private long selectiveSince = Long.MAX_VALUE;

    // For each slot: how it is seen now, the frames since which it has been in sight and allied, and how often it has
    // appeared.
    private Sight[] sights = {};
    private long[] shownSince = {};
    private long[] alliedSince = {};
    private byte[] appearances = {};

    /** The slots that were in sight on each recent frame, for rewinding. */
    private @Nullable BitSet[] shown = {};

    private long[] shownFrames = {};
    private BitSet inSight = new BitSet();

    public Viewpoint(RoomWorld world, RoomMember member, FrameHistory history) {
        this.world = world;
        this.member = member;
        this.history = history;
    }

    RoomWorld world() {
        return world;
    }

    RoomMember member() {
        return member;
    }

    FrameHistory history() {
        return history;
    }

    int ownSlot() {
        return member.slot();
    }

    /** Whether members are told different things, so that each needs snapshots of its own. */
    boolean selective() {
        return selective;
    }

    /** Asks the rules whether anything is hidden on the newest frame. Every frame needs this, even one that is not sent. */
    void glance() {
        firstFrame = Math.min(firstFrame, history.newest());
        Frame frame = history.newestFrame();
        if (selective || (!history.hasAlliedFields() && world.sightlines().allVisible(member, frame))) {
            return;
        }
        selective = true;
        selectiveSince = history.newest();
        shown = new BitSet[history.capacity()];
        shownFrames = new long[shown.length];
        if (firstFrame < selectiveSince) {
            growTo(frame.slots());
            Arrays.fill(sights, Sight.VISIBLE);
        }
    }

    /** Asks the rules about the newest frame, which is to be sent, and which the world has not moved on from. */
    void look() {
        glance();
        if (selective) {
            lookAtEachSlot(history.newestFrame());
        }
    }

    private void lookAtEachSlot(Frame frame) {
        long number = history.newest();
        growTo(frame.slots());
        int at = (int) (number % shown.length);
        inSight = shown[at] != null ? shown[at] : new BitSet();
        inSight.clear();
        shown[at] = inSight;
        shownFrames[at] = number;

        for (int slot = 0; slot < sights.length; slot++) {
            Sight sight = frame.kind(slot) == Layout.EMPTY
                    ? Sight.HIDDEN
                    : world.sightlines().of(member, world.row(slot));
            if (sight != sights[slot]) {
                change(slot, sight, number);
            }
            if (sight != Sight.HIDDEN) {
                inSight.set(slot);
            }
        }
    }

    /** How many slots the newest snapshot lists. Those after the last in sight are left out. */
    int slots() {
        return selective ? inSight.length() : history.newestFrame().slots();
    }

    /** The first slot from one on that the client is told of, or -1. */
    int nextShown(int slot) {
        return selective ? inSight.nextSetBit(slot) : slot < slots() ? slot : -1;
    }

    Sight sight(int slot) {
        return sights[slot];
    }

    int appearances(int slot) {
        return appearances[slot];
    }

    /** A frame from which the client knows a slot, unless the slot has been out of sight since. */
    long ifShownSince(long frameNumber, int slot) {
        return selective && frameNumber < shownSince[slot] ? FrameHistory.NONE : frameNumber;
    }

    long ifAlliedSince(long frameNumber, int slot) {
        return frameNumber < alliedSince[slot] ? FrameHistory.NONE : frameNumber;
    }

    /** The slots that were in sight on a frame, or null if that is unknown. */
    @Nullable
    IntPredicate shownOn(long frameNumber) {
        if (frameNumber < selectiveSince) {
            return frameNumber < firstFrame ? null : slot -> true;
        }
        int at = (int) (frameNumber % shown.length);
        BitSet then = shown[at];
        return then != null && shownFrames[at] == frameNumber ? then::get : null;
    }

    private void change(int slot, Sight sight, long number) {
        if (sights[slot] == Sight.HIDDEN) {
            shownSince[slot] = number;
            appearances[slot]++;
        }
        alliedSince[slot] = number;
        sights[slot] = sight;
    }

    private void growTo(int count) {
        int known = sights.length;
        if (count > known) {
            sights = Arrays.copyOf(sights, count);
            Arrays.fill(sights, known, count, Sight.HIDDEN);
            shownSince = Arrays.copyOf(shownSince, count);
            alliedSince = Arrays.copyOf(alliedSince, count);
            appearances = Arrays.copyOf(appearances, count);
        }
    }
}
