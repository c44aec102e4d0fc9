package dev.backblast.internal.server.replay;

import dev.backblast.game.EntityView;
import dev.backblast.internal.server.record.Mark;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the marks at the start of an unpacked chunk. A malformed chunk throws a {@link RuntimeException}. */
final class MarkReader {
    private static final Map<Integer, Mark.Type> TYPES =
            Stream.of(Mark.Type.values()).collect(Collectors.toMap(Mark.Type::code, type -> type));

    private MarkReader() {}

    /** Leaves the buffer at what follows them. */
    static void read(ByteBuffer in, long firstTick, Consumer<Mark> reader) {
        for (int left = unsigned(in); left > 0; left--) {
            long tick = firstTick + unsigned(in);
            Mark.Type type = Objects.requireNonNull(TYPES.get(unsigned(in)));
            int player = Objects.checkIndex(unsigned(in), EntityView.MAX_ID + 1);
            int index = Objects.checkIndex(unsigned(in), 1 << Byte.SIZE);
            List<Integer> numbers = new ArrayList<>();
            for (int count = unsigned(in); count > 0; count--) {
                numbers.add(signed(in));
            }
            List<String> texts = new ArrayList<>();
            for (int count = unsigned(in); count > 0; count--) {
                byte[] utf8 = new byte[Objects.checkIndex(unsigned(in), in.remaining() + 1)];
                in.get(utf8);
                texts.add(new String(utf8, StandardCharsets.UTF_8));
            }
            reader.accept(new Mark(tick, type, player, index, numbers, texts));
        }
    }

    static int signed(ByteBuffer in) {
        int zigzag = unsigned(in);
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    static int unsigned(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
