package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Input;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Mark;
import java.io.IOException;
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
                    chunk -> read(chunk.block(), new Input(file.reader().unpack(chunk))));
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

    private void read(Block block, Input in) {
        MarkReader.read(in, block.firstTick(), marks::add);
        int count = in.readVarInt(true);
        int[] ticks = series(in, count);
        int[] lags = series(in, count);
        List<Frame> frames = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long tick = block.firstTick() + ticks[i];
            frames.add(new Frame(tick - lags[i] / 256.0, new ArrayList<>()));
            tracks.computeIfAbsent(block.track(), unused -> new TreeMap<>()).put(tick, frames.get(i));
        }
        for (int kind = in.readVarInt(true); kind != 0; kind = in.readVarInt(true)) {
            readRun(in, kind, frames);
        }
        assertThat(in.read()).isNegative();
    }

    private void readRun(Input in, int kind, List<Frame> frames) {
        int id = in.readVarInt(true);
        int first = in.readVarInt(true);
        int length = in.readVarInt(true);
        int[][] columns = new int[in.readVarInt(true)][];
        int[] velocities = new int[columns.length];
        int[] scales = new int[columns.length];
        for (int column = 0; column < columns.length; column++) {
            velocities[column] = in.readVarInt(true) - 1;
            scales[column] = velocities[column] < 0 ? 0 : in.readVarInt(true);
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

    private static int[] series(Input in, int length) {
        int order = in.readVarInt(true);
        int[] values = new int[length];
        int at = 0;
        while (at < length) {
            values[at] = in.readVarInt(false);
            at += 1 + (values[at] == 0 ? in.readVarInt(true) : 0);
        }
        for (int pass = order; pass > 0; pass--) {
            Arrays.parallelPrefix(values, Math.min(pass - 1, length), length, Integer::sum);
        }
        return values;
    }
}
