package dev.backblast.internal.server.record;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames and marks of one point of view: the server's, or a bot's. It only copies them, and hands them on a chunk at
 * a time. One thread feeds it, and the lock is for the other thread that may end it.
 */
public final class Track {
    /** What a crash can lose, and what a seek has to decode. */
    private static final int CHUNK_SECONDS = 2;

    /** A crowded room's chunks end sooner. */
    private static final int MAX_CHUNK_BYTES = 1 << 20;

    private final int number;
    private final RowFormat format;
    private final int tickRate;
    private final ChunkSink sink;
    private @Nullable RawChunk chunk;
    private long newestFrameTick = Long.MIN_VALUE;
    private int lastChunkInts;
    private volatile boolean ended;

    Track(int number, RowFormat format, int tickRate, ChunkSink sink) {
        this.number = number;
        this.format = format;
        this.tickRate = tickRate;
        this.sink = sink;
    }

    /** Whether whatever it is given now is dropped. */
    public boolean ended() {
        return ended;
    }

    /**
     * Copies a frame, unless this tick has one.
     *
     * @param tick the server's
     * @param sceneTick the moment that the rows show
     * @param present asked once for each chunk, so that every chunk has the names that go with it
     */
    public synchronized void frame(long tick, double sceneTick, int[] rows, int slots, Supplier<List<Mark>> present) {
        RawChunk open = tick > newestFrameTick ? chunkFor(tick) : null;
        if (open != null) {
            if (open.frames == 0) {
                present.get().forEach(open::add);
            }
            open.add(tick, sceneTick, rows, slots);
            newestFrameTick = tick;
        }
    }

    public synchronized void mark(Mark mark) {
        RawChunk open = chunkFor(mark.tick());
        if (open != null) {
            open.add(mark);
        }
    }

    /** Hands on what there is so far. */
    synchronized void flush() {
        RawChunk full = chunk;
        chunk = null;
        if (full != null) {
            lastChunkInts = full.usedInts();
            ended = !sink.accept(full);
        }
    }

    /** Ends the track, and returns what it has not handed on. */
    synchronized Optional<RawChunk> end() {
        Optional<RawChunk> rest = Optional.ofNullable(chunk);
        chunk = null;
        ended = true;
        return rest;
    }

    private @Nullable RawChunk chunkFor(long tick) {
        int chunkTicks = CHUNK_SECONDS * tickRate;
        if (chunk != null && (tick - chunk.firstTick >= chunkTicks || chunk.usedBytes() >= MAX_CHUNK_BYTES)) {
            flush();
        }
        if (chunk == null && !ended) {
            chunk = new RawChunk(number, format, tickRate, chunkTicks, sink.spareRows(lastChunkInts));
        }
        return chunk;
    }
}
