package dev.backblast.internal.client;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The views of the newest snapshots, oldest first: baselines for the next ones, and samples to interpolate between. */
final class SnapshotHistory {
    private final WorldCodec codec;
    private final WorldView nothing;
    private final int ownSlot;

    /** One more than is kept, so that a snapshot that turns out malformed spoils none of those. */
    private final WorldView[] views;

    /** The views' ticks again, side by side, since every frame searches them. */
    private final long[] ticks;

    private int oldest;
    private int size;

    SnapshotHistory(Layout layout, WorldCodec codec, int ownSlot, int capacity) {
        this.codec = codec;
        this.nothing = new WorldView(layout);
        this.ownSlot = ownSlot;
        this.views = new WorldView[capacity + 1];
        this.ticks = new long[views.length];
        Arrays.setAll(views, unused -> new WorldView(layout));
    }

    int size() {
        return size;
    }

    WorldView get(int index) {
        return views[at(index)];
    }

    /** The frame at an index, if there is one and it has news of every slot. */
    @Nullable
    Frame wholeFrame(int index) {
        return index >= 0 && index < size && get(index).whole() ? get(index).frame() : null;
    }

    /** The nearest frame, from an index on in one direction, that has news of a slot. */
    @Nullable
    Frame sample(int slot, int start, int direction) {
        for (int index = start; index >= 0 && index < size; index += direction) {
            if (get(index).fresh(slot)) {
                return get(index).frame();
            }
        }
        return null;
    }

    WorldView newest() {
        return get(size - 1);
    }

    /** The index of the newest view that is not after a tick, or -1. */
    int indexAt(double tick) {
        int index = size - 1;
        while (index >= 0 && ticks[at(index)] > tick) {
            index--;
        }
        return index;
    }

    /** Decodes the entities of a snapshot that is newer than all before. */
    void add(long tick, int baselineAge, BitBuffer entities) {
        WorldView base = nothing;
        if (baselineAge > 0) {
            int index = indexAt((double) (tick - baselineAge));
            if (index < 0 || get(index).tick() != tick - baselineAge) {
                throw new MalformedException("unknown baseline");
            }
            base = get(index);
        }
        codec.read(entities, tick, base, ownSlot, get(size));
        ticks[at(size)] = tick;
        if (size < views.length - 1) {
            size++;
        } else {
            oldest = at(1);
        }
    }

    private int at(int index) {
        int at = oldest + index;
        return at < views.length ? at : at - views.length;
    }
}
