package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.WorldCodec;
import java.util.BitSet;

/** The bits of a snapshot that cannot tell of every place, as they are handed out. A place that gets none is held. */
final class Ration {
    private final BitSet told = new BitSet();
    private int places;
    private int spareBits;

    /** Starts with every place held. */
    void begin(int placeCount, int bits) {
        told.clear();
        places = placeCount;
        spareBits = bits - WorldCodec.heldBits(places);
    }

    int spareBits() {
        return spareBits;
    }

    /** Gives a place so many more bits, if that leaves {@code keptBits} over, and says whether it did. */
    boolean grant(int place, int bits, int keptBits) {
        int cost = bits;
        if (!told.get(place)) { // It splits a run of held places in two.
            int before = place - told.previousSetBit(place) - 1;
            int after = heldFrom(place) - 1;
            cost += WorldCodec.heldBits(before) + WorldCodec.heldBits(after) - WorldCodec.heldBits(before + 1 + after);
        }
        if (cost > spareBits - keptBits) {
            return false;
        }
        spareBits -= cost;
        told.set(place);
        return true;
    }

    void grantAll() {
        told.set(0, places);
    }

    /** How many places in a row are held, from one on. */
    int heldFrom(int place) {
        int next = told.nextSetBit(place);
        return (next < 0 ? places : next) - place;
    }
}
