package dev.backblast.internal.server.core.replication;

import dev.backblast.game.Sight;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one member sees of its room, as the rules said before each frame. Until they first hide something from it, it
 * shares the room's {@link Lineup} and its coded entities, and nothing is kept here. Its client cannot tell the change.
 */
public final class Viewpoint {
    private final RoomWorld world;
    private final RoomMember member;
    private final FrameHistory history;

    private Lineup lineup;

    // Everything was in sight from the first of these frames until just before the second.
    private long firstFrame = Long.MAX_VALUE;
    private long selectiveSince = Long.MAX_VALUE;

    // For each slot: how it is seen now and since which frame, the entity last seen in it, and how often that came
    // back.
    private Sight[] sights = {};
    private long[] seenSoSince = {};
    private int[] seenIds = {};
    private byte[] appearances = {};

    /** The slots that were in sight on each recent frame, for rewinding. */
    private BitSet[] shown = {};

    public Viewpoint(RoomWorld world, RoomMember member, FrameHistory history) {
        this.world = world;
        this.member = member;
        this.history = history;
        this.lineup = history.lineup();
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

    Lineup lineup() {
        return lineup;
    }

    int ownSlot() {
        return member.slot();
    }

    /** Whether it has a lineup of its own. */
    boolean selective() {
        return selectiveSince != Long.MAX_VALUE;
    }

    /** Asks the rules about the newest frame, which the world has not moved on from. Every frame needs this, sent or not. */
    void look() {
        long number = history.newest();
        Frame frame = history.newestFrame();
        firstFrame = Math.min(firstFrame, number);
        if (!selective() && !mayShare(frame, number == firstFrame)) {
            part(frame, number);
        }
        if (selective()) {
            lookAtEachSlot(frame, number);
        }
    }

    /** Whether the member's client predicts the entity in a slot of the newest frame. */
    boolean predicts(int slot) {
        Frame frame = history.newestFrame();
        return world.launches().isPredictedBy(member, frame.kind(slot), frame.id(slot));
    }

    /** What the member is told of the entity in a slot of the newest frame, if it has launched that. */
    @Nullable
    Launch launchIn(int slot) {
        return member.hasLaunched()
                ? world.launches().launchOf(history.newestFrame().id(slot), member)
                : null;
    }

    Sight sight(int slot) {
        return sights[slot];
    }

    int appearances(int slot) {
        return selective() ? appearances[slot] : 0;
    }

    /** A frame from which the client knows a slot's entity, unless that has been out of sight since. */
    long ifShownSince(long frameNumber, int slot) {
        return frameNumber < lineup.since(slot) ? FrameHistory.NONE : frameNumber;
    }

    long ifAlliedSince(long frameNumber, int slot) {
        return frameNumber < seenSoSince[slot] ? FrameHistory.NONE : frameNumber;
    }

    /** The slots that were in sight on a frame of the history, or null if the member was not there. */
    @Nullable
    IntPredicate shownOn(long frameNumber) {
        if (frameNumber < selectiveSince) {
            return frameNumber < firstFrame ? null : slot -> true;
        }
        return shown[(int) (frameNumber % shown.length)]::get;
    }

    /** A newcomer to a room that may hide things starts apart, since gaps in the room's lineup tell of what has been. */
    private boolean mayShare(Frame frame, boolean newcomer) {
        return !history.hasAlliedFields()
                && world.sightlines().allVisible(member, frame)
                && !(newcomer && world.sightlines().mayHide());
    }

    private void part(Frame frame, long number) {
        selectiveSince = number;
        lineup = lineup.before(number == firstFrame ? 0 : number);
        shown = Stream.generate(BitSet::new).limit(history.capacity()).toArray(BitSet[]::new);
        growTo(frame.slots());
        for (int place = 0; place < lineup.length(); place++) {
            int slot = lineup.slotAt(place);
            if (slot != Lineup.NONE) {
                sights[slot] = Sight.VISIBLE;
                seenIds[slot] = frame.id(slot);
            }
        }
    }

    private void lookAtEachSlot(Frame frame, long number) {
        growTo(frame.slots());
        BitSet inSight = shown[(int) (number % shown.length)];
        inSight.clear();
        for (int slot = 0; slot < sights.length; slot++) {
            Sight sight = frame.kind(slot) == Layout.EMPTY
                    ? Sight.HIDDEN
                    : world.sightlines().of(member, world.row(slot));
            if (sight != Sight.HIDDEN) {
                inSight.set(slot);
                if (seenIds[slot] != frame.id(slot)) {
                    seenIds[slot] = frame.id(slot);
                    appearances[slot] = 0;
                } else if (sights[slot] == Sight.HIDDEN) {
                    appearances[slot]++;
                }
            }
            if (sight != sights[slot]) {
                sights[slot] = sight;
                seenSoSince[slot] = number;
            }
        }
        lineup.update(frame, number, inSight, history.lineup());
    }

    private void growTo(int count) {
        int known = sights.length;
        if (count > known) {
            sights = Arrays.copyOf(sights, count);
            Arrays.fill(sights, known, count, Sight.HIDDEN);
            seenSoSince = Arrays.copyOf(seenSoSince, count);
            seenIds = Arrays.copyOf(seenIds, count);
            appearances = Arrays.copyOf(appearances, count);
        }
    }
}
