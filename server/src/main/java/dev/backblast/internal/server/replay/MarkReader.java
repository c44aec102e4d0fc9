package dev.backblast.internal.server.replay;

import dev.backblast.game.EntityView;
import dev.backblast.internal.server.record.Mark;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the marks at the start of an unpacked chunk. A malformed chunk throws an exception. */
final class MarkReader {
    private static final Map<Integer, Mark.Type> TYPES =
            Stream.of(Mark.Type.values()).collect(Collectors.toMap(Mark.Type::code, type -> type));

    // Beyond what any schema allows, so that a malformed chunk cannot ask for all memory.
    private static final int MAX_FIELDS = 64;
    private static final int MAX_TEXT_BYTES = 1 << 20;

    private MarkReader() {}

    /** Leaves the stream at what follows them. */
    static void read(InputStream in, long firstTick, Consumer<Mark> reader) throws IOException {
        for (int left = unsigned(in); left > 0; left--) {
            long tick = firstTick + unsigned(in);
            Mark.Type type = Objects.requireNonNull(TYPES.get(unsigned(in)));
            int player = Objects.checkIndex(unsigned(in), EntityView.MAX_ID + 1);
            int index = Objects.checkIndex(unsigned(in), 1 << Byte.SIZE);
            List<Integer> numbers = new ArrayList<>();
            for (int count = Objects.checkIndex(unsigned(in), MAX_FIELDS); count > 0; count--) {
                numbers.add(signed(in));
            }
            List<String> texts = new ArrayList<>();
            for (int count = Objects.checkIndex(unsigned(in), MAX_FIELDS); count > 0; count--) {
                byte[] utf8 = new byte[Objects.checkIndex(unsigned(in), MAX_TEXT_BYTES)];
                new DataInputStream(in).readFully(utf8);
                texts.add(new String(utf8, StandardCharsets.UTF_8));
            }
            reader.accept(new Mark(tick, type, player, index, numbers, texts));
        }
    }

    static int signed(InputStream in) throws IOException {
        int zigzag = unsigned(in);
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    static int unsigned(InputStream in) throws IOException {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            value |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }
}
