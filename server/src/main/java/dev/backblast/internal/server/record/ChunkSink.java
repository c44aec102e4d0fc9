package dev.backblast.internal.server.record;

import java.util.List;

/** Where one recording's chunks go. Any thread may call it. */
interface ChunkSink {
    /** Takes a chunk for good, and returns false if the recording has ended for want of a disk to write to. */
    boolean accept(RawChunk chunk);

    /** An array for the next chunk's rows: one that an earlier chunk has no more use for, if there is one. */
    int[] spareRows(int wantedLength);

    /** Takes the chunks that were still being filled, and the block that follows them. No more will come. */
    void close(List<RawChunk> last, byte[] end);
}
