package dev.backblast.internal.client;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Layout;
import java.util.Arrays;

/** The views of the newest snapshots, oldest first: baselines for the next ones, and samples to interpolate between. */
final class SnapshotHistory {
    private final WorldCodec codec;
    private final WorldView nothing;
    private final int ownSlot;

    /** One more than is kept, so that a snapshot that turns out malformed spoils none of those. */
    private final WorldView[] views;

    private int oldest;
    private int size;

    SnapshotHistory(Layout layout, int ownSlot, int capacity) {
        this.codec = new WorldCodec(layout);
        this.nothing = new WorldView(layout);
        this.ownSlot = ownSlot;
        this.views = new WorldView[capacity + 1];
        Arrays.setAll(views, unused -> new WorldView(layout));
    }

    int size() {
        return size;
    }

    WorldView get(int index) {
        int at = oldest + index;
        return views[at < views.length ? at : at - views.length];
    }

    WorldView newest() {
        return get(size - 1);
    }

    /** The index of the newest view that is not after a tick, or -1. */
    int indexAt(double tick) {
        int index = size - 1;
        while (index >= 0 && get(index).tick() > tick) {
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
        if (size < views.length - 1) {
            size++;
        } else {
            oldest = (oldest + 1) % views.length;
        }
    }
}
