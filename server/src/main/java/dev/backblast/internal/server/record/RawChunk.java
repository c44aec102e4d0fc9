package dev.backblast.internal.server.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stretch of one track as it was copied from the game, before any coding. One thread fills it, and then hands it to
 * another for good.
 */
final class RawChunk {
    /** The steps of a tick in which it is kept how far a bot's scene is behind the server. */
    static final int LAG_STEPS = 256;

    final int track;
    final RowFormat format;
    final int tickRate;
    final List<Mark> marks = new ArrayList<>();

    // For each frame. Its rows lie from its start up to that of the next.
    final long[] ticks;
    final int[] lags;
    final int[] starts;

    int frames;
    int[] rows;
    long firstTick = Long.MAX_VALUE;
    long lastTick = Long.MIN_VALUE;
    private int markBytes;

    RawChunk(int track, RowFormat format, int tickRate, int maxFrames, int[] rows) {
        this.track = track;
        this.format = format;
        this.tickRate = tickRate;
        this.ticks = new long[maxFrames];
        this.lags = new int[maxFrames];
        this.starts = new int[maxFrames + 1];
        this.rows = rows;
    }

    void add(long tick, double sceneTick, int[] frame, int slots) {
        int start = starts[frames];
        int length = slots * format.width();
        if (start + length > rows.length) {
            rows = Arrays.copyOf(rows, (start + length) * 3 / 2);
        }
        System.arraycopy(frame, 0, rows, start, length);
        ticks[frames] = tick;
        lags[frames] = (int) Math.round((tick - sceneTick) * LAG_STEPS);
        starts[++frames] = start + length;
        cover(tick);
    }

    void add(Mark mark) {
        marks.add(mark);
        markBytes += mark.weightBytes();
        cover(mark.tick());
    }

    int usedInts() {
        return starts[frames];
    }

    int usedBytes() {
        return Integer.BYTES * usedInts() + markBytes;
    }

    /** The memory that it keeps from being freed. */
    int heldBytes() {
        return Integer.BYTES * rows.length + 2 * Long.BYTES * ticks.length + markBytes;
    }

    private void cover(long tick) {
        firstTick = Math.min(firstTick, tick);
        lastTick = Math.max(lastTick, tick);
    }
}
