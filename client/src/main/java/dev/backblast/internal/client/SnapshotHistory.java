package dev.backblast.internal.client;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The views of the newest snapshots, oldest first: baselines for the next ones, and samples to interpolate between. */
public final class SnapshotHistory {
    private final Layout layout;
    private final WorldCodec codec;
    private final WorldView nothing;
    private final int ownSlot;
    private final int capacity;
    private final List<WorldView> views = new ArrayList<>();
    private final ArrayDeque<WorldView> spare = new ArrayDeque<>();

    /** The view that was dropped last, with the latest that any dropped one had of each slot. */
    private WorldView past;

    private long baselineTick = Long.MIN_VALUE;

    SnapshotHistory(Layout layout, WorldCodec codec, int ownSlot, int capacity) {
        this.layout = layout;
        this.codec = codec;
        this.nothing = new WorldView(layout);
        this.past = new WorldView(layout);
        this.ownSlot = ownSlot;
        this.capacity = capacity;
    }

    Frame newest() {
        return newestView().frame();
    }

    WorldView newestView() {
        return views.get(size() - 1);
    }

    /** The index of the newest view that is not after a tick, or -1. */
    public int indexAt(double tick) {
        int index = size() - 1;
        while (index >= 0 && views.get(index).tick() > tick) {
            index--;
        }
        return index;
    }

    /** The newest frame that is not after a tick, or else the oldest. */
    Frame frameAt(double tick) {
        return views.get(Math.max(0, indexAt(tick))).frame();
    }

    /** The oldest frame that is after a tick, or else the newest. */
    Frame frameAfter(double tick) {
        return views.get(Math.min(size() - 1, indexAt(tick) + 1)).frame();
    }

    /** The frame at an index, if there is one and it has news of every slot. */
    @Nullable
    Frame wholeFrame(int index) {
        return index >= 0 && index < size() && views.get(index).whole()
                ? views.get(index).frame()
                : null;
    }

    /** The nearest frame, from an index on in one direction, that has news of a slot. */
    public @Nullable Frame sample(int slot, int start, int direction) {
        for (int index = start; index >= 0 && index < size(); index += direction) {
            if (views.get(index).fresh(slot)) {
                return views.get(index).frame();
            }
        }
        return null;
    }

    /** As {@link #sample} toward the past. It also finds news that is older than any view. */
    @Nullable
    Frame lastKnown(int slot, int index) {
        Frame sample = sample(slot, index, -1);
        return sample != null || index < 0 ? sample : past.frame();
    }

    /** Decodes the entities of a snapshot that is newer than all before. A malformed one changes nothing. */
    void add(long tick, int baselineAge, BitBuffer entities) {
        WorldView base = nothing;
        if (baselineAge > 0) {
            int index = indexAt((double) (tick - baselineAge));
            if (index < 0 || views.get(index).tick() != tick - baselineAge) {
                throw new MalformedException("unknown baseline");
            }
            base = views.get(index);
        }
        if (spare.isEmpty()) {
            spare.push(new WorldView(layout));
        }
        codec.read(entities, tick, base, ownSlot, spare.getFirst());
        baselineTick = baselineAge > 0 ? tick - baselineAge : baselineTick;
        views.add(spare.pop());
        if (size() > capacity) {
            dropOldest();
        }
    }

    /**
     * Frees the views that are no baseline any more, and that no frame from a tick on can need. A crowded room sends no
     * whole view, so there a view goes when it is too old for either.
     */
    void trim(double drawnFrom) {
        while (size() > 1
                && views.get(1).tick() <= Math.min((double) baselineTick, drawnFrom)
                && views.get(1).whole()) {
            dropOldest();
        }
        while (size() > Wire.BASELINES && views.get(Wire.BASELINES).tick() <= drawnFrom) {
            dropOldest();
        }
    }

    /** How many views are kept. */
    public int size() {
        return views.size();
    }

    private void dropOldest() {
        views.get(0).fillHeldFrom(past);
        spare.push(past);
        past = views.remove(0);
    }
}
