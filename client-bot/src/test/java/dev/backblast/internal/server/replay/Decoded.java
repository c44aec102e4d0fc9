package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Mark;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** A whole recording in memory, decoded as docs/recordings.md says and apart from the page's own decoder. */
public final class Decoded {
    /** A row: its kind's code, its id, and then its life and fields. */
    public record Row(int kind, int id, List<Integer> columns) {}

    public record Frame(double sceneTick, List<Row> rows) {}

    private final Map<Integer, TreeMap<Long, Frame>> tracks = new TreeMap<>();
    private final List<Mark> marks = new ArrayList<>();
    private final int tickRate;
    private final boolean cutShort;

    public Decoded(Path path) throws IOException {
        try (RecordingFile file = RecordingFile.open(path)) {
            tickRate = file.tickRate();
            cutShort = file.isCutShort();
            file.forEachChunk(
                    new TickSpan(0, Long.MAX_VALUE),
                    chunk -> read(
                            chunk.block(),
                            new ByteArrayInputStream(file.reader().unpack(chunk))));
        }
    }

    public NavigableMap<Long, Frame> frames(int track) {
        return tracks.getOrDefault(track, new TreeMap<>());
    }

    public Set<Integer> tracks() {
        return tracks.keySet();
    }

    public List<Mark> marks(Mark.Type type) {
        return marks.stream().filter(mark -> mark.type() == type).toList();
    }

    public boolean cutShort() {
        return cutShort;
    }

    private void read(Block block, InputStream in) throws IOException {
        MarkReader.read(in, block.firstTick(), marks::add);
        int count = MarkReader.unsigned(in);
        int[] ticks = series(in, count);
        int[] lags = series(in, count);
        List<Frame> frames = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long tick = block.firstTick() + ticks[i];
            frames.add(new Frame(tick - lags[i] / 256.0, new ArrayList<>()));
            tracks.computeIfAbsent(block.track(), unused -> new TreeMap<>()).put(tick, frames.get(i));
        }
        for (int kind = MarkReader.unsigned(in); kind != 0; kind = MarkReader.unsigned(in)) {
            readRun(in, kind, frames);
        }
        assertThat(in.read()).isNegative();
    }

    private void readRun(InputStream in, int kind, List<Frame> frames) throws IOException {
        int id = MarkReader.unsigned(in);
        int first = MarkReader.unsigned(in);
        int length = MarkReader.unsigned(in);
        int[][] columns = new int[MarkReader.unsigned(in)][];
        int[] velocities = new int[columns.length];
        int[] scales = new int[columns.length];
        for (int column = 0; column < columns.length; column++) {
            velocities[column] = MarkReader.unsigned(in) - 1;
            scales[column] = velocities[column] < 0 ? 0 : MarkReader.unsigned(in);
            columns[column] = series(in, length);
        }
        int[] travelled = new int[columns.length];
        for (int i = 0; i < length; i++) {
            List<Integer> values = new ArrayList<>();
            for (int column = 0; column < columns.length; column++) {
                if (i > 0 && velocities[column] >= 0) {
                    travelled[column] += (int) ((long) columns[velocities[column]][i] * scales[column] / tickRate);
                }
                values.add(columns[column][i] + travelled[column]);
            }
            frames.get(first + i).rows().add(new Row(kind, id, values));
        }
    }

    private static int[] series(InputStream in, int length) throws IOException {
        int order = MarkReader.unsigned(in);
        int[] values = new int[length];
        int at = 0;
        while (at < length) {
            values[at] = MarkReader.signed(in);
            at += 1 + (values[at] == 0 ? MarkReader.unsigned(in) : 0);
        }
        for (int pass = order; pass > 0; pass--) {
            Arrays.parallelPrefix(values, Math.min(pass - 1, length), length, Integer::sum);
        }
        return values;
    }
}
