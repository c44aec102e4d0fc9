package dev.backblast.internal.server.record;

import dev.backblast.internal.sim.Ticks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last stretch of one room's recording, in memory. Chunks stay as they were copied, so nothing is packed unless it
 * is saved, or the room is too crowded for that to fit.
 */
public final class Clip implements ChunkSink {
    private static final int MAX_RAW_BYTES = 24 << 20;

    private final RecordedRoom room;
    private final int keptTicks;
    private final ArrayDeque<RawChunk> raw = new ArrayDeque<>();
    private final ArrayDeque<Packed> packed = new ArrayDeque<>();
    private final SpareRows spare = new SpareRows();
    private @Nullable ChunkEncoder encoder;
    private long rawBytes;
    private long newestTick;
    private volatile boolean closed;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Packed(long lastTick, byte[] block) {}

    Clip(RecordedRoom room, Duration kept) {
        this.room = room;
        this.keptTicks = Ticks.covering(kept, room.game().tickRate());
    }

    @Override
    public synchronized boolean accept(RawChunk chunk) {
        raw.addLast(chunk);
        rawBytes += chunk.heldBytes();
        newestTick = Math.max(newestTick, chunk.lastTick);
        packed.removeIf(old -> isForgotten(old.lastTick));
        while (isForgotten(raw.getFirst().lastTick) && raw.size() > 1) {
            dropOldest();
        }
        while (rawBytes > MAX_RAW_BYTES) {
            packed.addLast(new Packed(raw.getFirst().lastTick, encoder().encode(raw.getFirst())));
            dropOldest();
        }
        return true;
    }

    @Override
    public int[] spareRows(int wantedLength) {
        return spare.take(wantedLength);
    }

    @Override
    public void close(List<RawChunk> last, byte[] end) {
        last.forEach(this::accept);
        closed = true;
    }

    public String room() {
        return room.name();
    }

    boolean isClosed() {
        return closed;
    }

    /** Writes a recording, which may start up to a chunk earlier than was asked for. */
    public synchronized void save(Path file) throws IOException {
        try (OutputStream out = FileOutput.open(file)) {
            out.write(encoder().preamble(room.description()));
            for (Packed chunk : packed) {
                out.write(chunk.block);
            }
            for (RawChunk chunk : raw) {
                out.write(encoder().encode(chunk));
            }
            out.write(Block.end());
        }
    }

    private boolean isForgotten(long tick) {
        return tick < newestTick - keptTicks;
    }

    private void dropOldest() {
        rawBytes -= raw.getFirst().heldBytes();
        spare.give(raw.removeFirst());
    }

    private ChunkEncoder encoder() {
        encoder = encoder != null ? encoder : new ChunkEncoder();
        return encoder;
    }
}
