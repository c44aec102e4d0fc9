package dev.backblast.internal.client;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.ArrayDeque;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The views of the newest snapshots, oldest first: baselines for the next ones, and samples to interpolate between. */
public final class SnapshotHistory {
    private final Layout layout;
    private final WorldCodec codec;

    private final WorldView nothing;
    private final int ownSlot;
    private final WorldView[] views;

    private final ArrayDeque<WorldView> spare = new ArrayDeque<>();
    private int size;
    private long baselineTick = Long.MIN_VALUE;

    SnapshotHistory(Layout layout, WorldCodec codec, int ownSlot, int capacity) {

        this.layout = layout;
        this.codec = codec;
        this.nothing = new WorldView(layout);
        this.ownSlot = ownSlot;
        this.views = new WorldView[capacity];
    }

    Frame newest() {
        return views[size - 1].frame();
    }

    /** The index of the newest view that is not after a tick, or -1. */
    public int indexAt(double tick) {
        int index = size - 1;
        while (index >= 0 && views[index].tick() > tick) {
            index--;
        }
        return index;
    }

    /** The newest frame that is not after a tick, or else the oldest. */
    Frame frameAt(double tick) {
        return views[Math.max(0, indexAt(tick))].frame();
    }

    /** The tick of the oldest view that is after a tick. */
    OptionalLong tickAfter(double tick) {
        int index = indexAt(tick) + 1;
        return index < size ? OptionalLong.of(views[index].tick()) : OptionalLong.empty();
    }

    /** The frame at an index, if there is one and it has news of every slot. */
    @Nullable
    Frame wholeFrame(int index) {
        return index >= 0 && index < size && views[index].whole() ? views[index].frame() : null;
    }

    /** The nearest frame, from an index on in one direction, that has news of a slot. */
    public @Nullable Frame sample(int slot, int start, int direction) {
        for (int index = start; index >= 0 && index < size; index += direction) {
            if (views[index].fresh(slot)) {
                return views[index].frame();
            }
        }
        return null;
    }

    /** Decodes the entities of a snapshot that is newer than all before. A malformed one changes nothing. */
    void add(long tick, int baselineAge, BitBuffer entities) {
        WorldView base = nothing;
        if (baselineAge > 0) {
            int index = indexAt((double) (tick - baselineAge));
            if (index < 0 || views[index].tick() != tick - baselineAge) {
                throw new MalformedException("unknown baseline");
            }
            base = views[index];
        }
        if (spare.isEmpty()) {
            spare.push(new WorldView(layout));
        }
        codec.read(entities, tick, base, ownSlot, spare.getFirst());
        WorldView view = spare.pop();
        baselineTick = baselineAge > 0 ? tick - baselineAge : baselineTick;
        if (size == views.length) {
            dropOldest();
        }
        views[size++] = view;
    }

    /**
     * Frees the views that are no baseline any more, and that no frame from a tick on can need. A crowded room sends no
     * whole view, so there a view goes when it is too old for either.
     */
    void trim(double drawnFrom) {
        while (size > 1 && views[1].tick() <= Math.min((double) baselineTick, drawnFrom) && views[1].whole()) {
            dropOldest();
        }
        while (size > Wire.BASELINES && views[Wire.BASELINES].tick() <= drawnFrom) {
            dropOldest();
        }
    }

    /** How many views are kept. */
    public int size() {
        return size;
    }

    private void dropOldest() {
        spare.push(views[0]);
        size--;
        System.arraycopy(views, 1, views, 0, size);
    }
}
