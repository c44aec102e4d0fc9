package dev.backblast.internal.server.record;

import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.sim.Layout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;

/**
 * Packs chunks, each of which can be read without any other. One thread uses it at a time.
 *
 * <pre>
 * chunk:   mark count, marks | frame count, a series of ticks, a series of lags | runs | 0
 * mark:    tick, type, player, index | count, signed numbers | count, texts
 * run:     kind, id, first frame, frame count | column count, columns
 * column:  0, or else 1 + its velocity's column and a scale | a series
 * series:  order | the values' differences of that order, signed; a 0 is followed by how many more zeros there are
 * </pre>
 *
 * <p>All numbers are varints, and ticks count from the block's first. A run is one entity over consecutive frames,
 * written column by column. A field that stands still, counts steadily or follows its velocity is then a few bytes for
 * the whole run, and what is left suits zlib.
 */
final class ChunkEncoder {
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final Output out = new Output(1 << 10, -1);
    private int[] series = {};

    /** The start of a file. */
    byte[] preamble(String description) {
        byte[] text = description.getBytes(StandardCharsets.UTF_8);
        return Block.preamble(deflate(text, text.length));
    }

    /** A whole block. */
    byte[] encode(RawChunk chunk) {
        out.reset();
        series = series.length < chunk.frames ? new int[chunk.frames] : series;
        write(chunk.marks.size());
        chunk.marks.forEach(mark -> write(mark, chunk.firstTick));
        writeClocks(chunk);
        writeRuns(chunk);
        return Block.of(
                Block.CHUNK, chunk.track, chunk.firstTick, chunk.lastTick, deflate(out.getBuffer(), out.position()));
    }

    private void write(Mark mark, long firstTick) {
        write((int) (mark.tick() - firstTick));
        write(mark.type().code());
        write(mark.player());
        write(mark.index());
        write(mark.numbers().size());
        mark.numbers().forEach(this::writeSigned);
        write(mark.texts().size());
        for (String text : mark.texts()) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            write(utf8.length);
            out.writeBytes(utf8);
        }
    }

    private void writeClocks(RawChunk chunk) {
        write(chunk.frames);
        for (int frame = 0; frame < chunk.frames; frame++) {
            series[frame] = (int) (chunk.ticks[frame] - chunk.firstTick);
        }
        writeSeries(chunk.frames);
        System.arraycopy(chunk.lags, 0, series, 0, chunk.frames);
        writeSeries(chunk.frames);
    }

    private void writeRuns(RawChunk chunk) {
        int longest = 0;
        for (int frame = 0; frame < chunk.frames; frame++) {
            longest = Math.max(longest, chunk.starts[frame + 1] - chunk.starts[frame]);
        }
        for (int at = 0; at < longest; at += chunk.format.width()) {
            for (int first = 0, end = 1; first < chunk.frames; first = end++) {
                long occupant = occupant(chunk, first, at);
                while (end < chunk.frames && occupant(chunk, end, at) == occupant) {
                    end++;
                }
                if (occupant != 0) {
                    writeRun(chunk, at, first, end - first);
                }
            }
        }
        write(Layout.EMPTY);
    }

    /** The kind and id of the row at a place in a frame, or 0 if there is none. */
    private static long occupant(RawChunk chunk, int frame, int at) {
        int row = chunk.starts[frame] + at;
        return row >= chunk.starts[frame + 1] || chunk.rows[row + Layout.KIND] == Layout.EMPTY
                ? 0
                : (long) chunk.rows[row + Layout.KIND] << Integer.SIZE | chunk.rows[row + Layout.ID];
    }

    private void writeRun(RawChunk chunk, int at, int first, int count) {
        int[] rows = chunk.rows;
        int kind = rows[chunk.starts[first] + at + Layout.KIND];
        List<RowFormat.Column> columns = chunk.format.columnsByKind().get(kind);
        write(kind);
        write(rows[chunk.starts[first] + at + Layout.ID]);
        write(first);
        write(count);
        write(columns.size());
        int columnsAt = at + RowFormat.FIRST_COLUMN;
        for (int index = 0; index < columns.size(); index++) {
            RowFormat.Column column = columns.get(index);
            for (int i = 0; i < count; i++) {
                series[i] = rows[chunk.starts[first + i] + columnsAt + index];
            }
            write(column.velocity() + 1);
            if (column.isMoved()) {
                write(column.scale());
                int travelled = 0;
                for (int i = 1; i < count; i++) {
                    long velocity = rows[chunk.starts[first + i] + columnsAt + column.velocity()];
                    travelled += (int) (velocity * column.scale() / chunk.tickRate);
                    series[i] -= travelled;
                }
            }
            writeSeries(count);
        }
    }

    /** Writes first or second differences, whichever has more zeros. Either way, the first value stands as it is. */
    private void writeSeries(int count) {
        int steps = 0;
        int bends = 0;
        int laterStep = 0;
        for (int i = count - 1; i > 0; i--) {
            int step = series[i] - series[i - 1];
            series[i] = step;
            steps += step == 0 ? 0 : 1;
            bends += step == laterStep ? 0 : 1;
            laterStep = step;
        }
        int order = bends < steps ? 2 : 1;
        for (int i = count - 1; order == 2 && i > 1; i--) {
            series[i] -= series[i - 1];
        }
        write(order);
        for (int i = 0; i < count; i++) {
            writeSigned(series[i]);
            if (series[i] == 0) {
                int firstZero = i;
                while (i + 1 < count && series[i + 1] == 0) {
                    i++;
                }
                write(i - firstZero);
            }
        }
    }

    private void writeSigned(int value) {
        out.writeVarInt(value, false);
    }

    private void write(int unsigned) {
        out.writeVarInt(unsigned, true);
    }

    private byte[] deflate(byte[] plain, int count) {
        // Beyond what zlib can add to data that does not shrink, so that one call packs it all.
        byte[] packed = new byte[count + count / 4 + 64];
        deflater.reset();
        deflater.setInput(plain, 0, count);
        deflater.finish();
        return Arrays.copyOf(packed, deflater.deflate(packed));
    }
}
