package dev.backblast.internal.client;

import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Parcel;
import dev.backblast.internal.sim.ConfigFiles;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The terms and files that clients have fetched, up to a bound beyond which the least recently used go. For any thread. */
final class ParcelCache {
    private static final long MAX_BYTES = 3L * ConfigFiles.MAX_BYTES;

    /** What an entry counts for beyond its bytes. */
    private static final int ENTRY_BYTES = 1024;

    /**
     * One parcel. Clients that fetch it at the same time write the same bytes to the same array, so a thousand bots need
     * only one.
     */
    static final class Entry {
        final Parcel parcel;
        private byte @Nullable [] packed;
        private byte @Nullable [] content;

        private Entry(Parcel parcel) {
            this.parcel = parcel;
        }

        synchronized boolean isWhole() {
            return content != null;
        }

        synchronized void put(int piece, ByteBuffer bytes) {
            int at = piece * Parcel.PIECE_BYTES;
            if (bytes.remaining() != Math.min(Parcel.PIECE_BYTES, parcel.packedLength() - at)) {
                throw new MalformedException("a piece has the wrong length");
            } else if (content == null) {
                packed = packed != null ? packed : new byte[parcel.packedLength()];
                bytes.get(packed, at, bytes.remaining());
            }
        }

        /** For a client that has put every piece, or found it whole. Callers do not change the bytes. */
        synchronized byte[] content() {
            if (content == null) {
                content = parcel.unpack(Objects.requireNonNull(packed));
                packed = null;
            }
            return content;
        }
    }

    /** Least recently used first. */
    private final Map<Parcel, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;

    synchronized Entry entry(Parcel parcel) {
        Entry entry = entries.get(parcel);
        if (entry == null) {
            entry = new Entry(parcel);
            entries.put(parcel, entry);
            bytes += ENTRY_BYTES + parcel.length();
        }
        for (Iterator<Parcel> oldest = entries.keySet().iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= ENTRY_BYTES + oldest.next().length();
        }
        return entry;
    }
}
