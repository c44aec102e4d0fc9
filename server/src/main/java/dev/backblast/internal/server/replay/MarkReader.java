package dev.backblast.internal.server.replay;

import com.esotericsoftware.kryo.io.Input;
import dev.backblast.game.EntityView;
import dev.backblast.internal.server.record.Mark;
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

    /** Leaves the input at what follows them. */
    static void read(Input in, long firstTick, Consumer<Mark> reader) {
        for (int left = in.readVarInt(true); left > 0; left--) {
            long tick = firstTick + in.readVarInt(true);
            Mark.Type type = Objects.requireNonNull(TYPES.get(in.readVarInt(true)));
            int player = Objects.checkIndex(in.readVarInt(true), EntityView.MAX_ID + 1);
            int index = Objects.checkIndex(in.readVarInt(true), 1 << Byte.SIZE);
            List<Integer> numbers = new ArrayList<>();
            for (int count = Objects.checkIndex(in.readVarInt(true), MAX_FIELDS); count > 0; count--) {
                numbers.add(in.readVarInt(false));
            }
            List<String> texts = new ArrayList<>();
            for (int count = Objects.checkIndex(in.readVarInt(true), MAX_FIELDS); count > 0; count--) {
                byte[] utf8 = in.readBytes(Objects.checkIndex(in.readVarInt(true), MAX_TEXT_BYTES));
                texts.add(new String(utf8, StandardCharsets.UTF_8));
            }
            reader.accept(new Mark(tick, type, player, index, numbers, texts));
        }
    }
}
