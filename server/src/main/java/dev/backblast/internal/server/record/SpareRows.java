package dev.backblast.internal.server.record;

import java.util.ArrayDeque;

/** A few arrays that chunks are done with. Without reuse, a room would make garbage at 150 KB a second. */
final class SpareRows {
    private static final int MAX_KEPT = 16;

    private final ArrayDeque<int[]> kept = new ArrayDeque<>();

    synchronized void give(RawChunk chunk) {
        if (kept.size() == MAX_KEPT) {
            kept.removeFirst();
        }
        kept.addLast(chunk.rows);
    }

    synchronized int[] take(int wantedLength) {
        for (int[] rows : kept) {
            if (rows.length >= wantedLength && rows.length / 3 <= wantedLength) {
                kept.remove(rows);
                return rows;
            }
        }
        return new int[wantedLength + wantedLength / 8];
    }
}
