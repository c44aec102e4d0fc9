package dev.backblast.internal.message;

import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;
import java.util.List;

/** What one snapshot tells a client: a frame in which slots that had to wait still show an older tick. */
public final class WorldView {
    private final Frame frame;
    private final int width;
    private long[] stateTicks = new long[0];
    private boolean whole = true;
    List<Launch> launches = List.of();
    boolean launchesWait;

    /** A view of nothing, which is the baseline of a whole snapshot. */
    public WorldView(Layout layout) {
        frame = new Frame(layout);
        width = layout.width();
    }

    public Frame frame() {
        return frame;
    }

    public long tick() {
        return frame.tick();
    }

    /** Whether a slot, filled or empty, is as the server had it on this view's tick. */
    public boolean fresh(int slot) {
        return stateTick(slot) == frame.tick();
    }

    /** Whether every slot is fresh, as it is unless the room is too full for a datagram. */
    public boolean whole() {
        return whole;
    }

    /** The own player's entities that the baseline lacked. */
    public List<Launch> launches() {
        return launches;
    }

    /** Whether the own player has launched entities that no snapshot has had room for. */
    public boolean launchesWait() {
        return launchesWait;
    }

    /** Takes its held slots from another view than its baseline. It can then be no baseline itself. */
    public void fillHeldFrom(WorldView older) {
        for (int slot = 0; !whole && slot < frame.slots(); slot++) {
            if (!fresh(slot)) {
                hold(slot, older);
            }
        }
    }

    long stateTick(int slot) {
        return !whole && slot < frame.slots() ? stateTicks[slot] : frame.tick();
    }

    void reset(long tick, int slots) {
        frame.reset(tick, slots);
        whole = true;
    }

    void hold(int first, int last, WorldView base) {
        if (whole) {
            whole = false;
            stateTicks = stateTicks.length < frame.slots() ? new long[frame.slots() + 8] : stateTicks;
            Arrays.fill(stateTicks, frame.tick());
        }
        for (int slot = first; slot <= last; slot++) {
            hold(slot, base);
        }
    }

    private void hold(int slot, WorldView base) {
        stateTicks[slot] = base.stateTick(slot);
        if (base.frame.kind(slot) == Layout.EMPTY) {
            frame.rows()[frame.at(slot) + Layout.KIND] = Layout.EMPTY;
        } else {
            System.arraycopy(base.frame.rows(), frame.at(slot), frame.rows(), frame.at(slot), width);
            frame.setAppearances(slot, base.frame.appearances(slot));
        }
    }
}
