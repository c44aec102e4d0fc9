package dev.backblast.internal.server.replay;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Recording;
import dev.backblast.internal.text.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * A recording that is open for reading. Opening checks every block, and makes an index of a fixed size, so neither memory
 * nor the time of a seek depends much on the length.
 */
public final class RecordingFile implements Closeable {
    private static final int INDEX_PARTS = 4096;

    /** Is given the chunks of a stretch of time, in the order of the file. */
    interface ChunkVisitor {
        void visit(BlockReader.Placed chunk) throws IOException;
    }

    private final BlockReader reader;
    private final JsonObject description;
    private final int tickRate;
    private final long chunksOffset;
    private final TickSpan span;
    private long endOffset;
    private boolean cutShort = true;
    private OptionalLong originTick = OptionalLong.empty();

    // For each part of the span: where the first chunk that overlaps it starts, and where the last ends.
    private final long[] partStarts = new long[INDEX_PARTS];
    private final long[] partEnds = new long[INDEX_PARTS];

    private RecordingFile(BlockReader reader) throws IOException {
        this.reader = reader;
        reader.checkSignature();
        BlockReader.Placed first = reader.blockAt(BlockReader.FIRST_OFFSET).orElseThrow(reader::cutTooShort);
        if (!reader.isWhole(first)) {
            throw reader.cutTooShort();
        }
        try {
            description = JsonParser.parseString(new String(reader.unpack(first), StandardCharsets.UTF_8))
                    .getAsJsonObject();
            tickRate = description.getAsJsonObject("game").get("tick_rate").getAsInt();
        } catch (RuntimeException notADescription) {
            throw reader.damaged(first.offset());
        }
        if (tickRate <= 0) {
            throw reader.damaged(first.offset());
        }
        chunksOffset = first.endOffset();
        span = checkChunks();
        index();
    }

    /**
     * Opens a file, up to its last whole chunk.
     *
     * @throws UsageException if it is unreadable, damaged, newer than this release, or no recording
     */
    public static RecordingFile open(Path path) {
        try {
            BlockReader reader = new BlockReader(path);
            try {
                return new RecordingFile(reader);
            } catch (IOException | RuntimeException e) {
                reader.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UsageException("cannot read " + path + ": " + TextFiles.reason(e), e);
        }
    }

    /** The ticks of the server's track. */
    public TickSpan span() {
        return span;
    }

    /** The tick from which times count: where its run began, or else its first. */
    public long originTick() {
        return originTick.orElse(span.first());
    }

    public int tickRate() {
        return tickRate;
    }

    /** Whether it lacks its end: its writer was stopped or is still at work, or this is part of a copy. */
    public boolean isCutShort() {
        return cutShort;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    JsonObject description() {
        return description;
    }

    BlockReader reader() {
        return reader;
    }

    void forEachChunk(TickSpan wanted, ChunkVisitor visitor) throws IOException {
        long start = Long.MAX_VALUE;
        long end = 0;
        for (int part = span.part(wanted.first(), INDEX_PARTS); part <= span.part(wanted.last(), INDEX_PARTS); part++) {
            start = Math.min(start, partStarts[part]);
            end = Math.max(end, partEnds[part]);
        }
        visit(start, end, chunk -> {
            if (chunk.block().overlaps(wanted.first(), wanted.last())) {
                visitor.visit(chunk);
            }
        });
    }

    private TickSpan checkChunks() throws IOException {
        TickSpan seen = null;
        endOffset = chunksOffset;
        while (cutShort) {
            BlockReader.Placed next = reader.blockAt(endOffset).orElse(null);
            if (next == null || !reader.isWhole(next)) {
                break;
            }
            Block block = next.block();
            if (block.type() == Block.END) {
                cutShort = false;
                if (block.length() == Long.BYTES) {
                    originTick =
                            OptionalLong.of(ByteBuffer.wrap(reader.bytes(next)).getLong(Block.HEADER_BYTES));
                }
            } else if (block.type() != Block.CHUNK || block.track() > Recording.MAX_BOT_TRACKS) {
                throw reader.damaged(endOffset);
            } else {
                endOffset = next.endOffset();
            }
            if (cutShort && block.track() == Block.SERVER_TRACK) {
                TickSpan own = new TickSpan(block.firstTick(), block.lastTick());
                seen = seen == null ? own : seen.union(own);
                reader.foundFramesBefore(endOffset);
            }
        }
        if (seen == null) {
            throw reader.cutTooShort();
        }
        return seen;
    }

    private void index() throws IOException {
        Arrays.fill(partStarts, Long.MAX_VALUE);
        visit(chunksOffset, endOffset, chunk -> {
            int last = span.part(chunk.block().lastTick(), INDEX_PARTS);
            for (int part = span.part(chunk.block().firstTick(), INDEX_PARTS); part <= last; part++) {
                partStarts[part] = Math.min(partStarts[part], chunk.offset());
                partEnds[part] = chunk.endOffset();
            }
        });
    }

    private void visit(long start, long end, ChunkVisitor visitor) throws IOException {
        for (long offset = start; offset < end; ) {
            BlockReader.Placed chunk = reader.blockAt(offset).orElseThrow(() -> new IOException("it has changed"));
            visitor.visit(chunk);
            offset = chunk.endOffset();
        }
    }
}
