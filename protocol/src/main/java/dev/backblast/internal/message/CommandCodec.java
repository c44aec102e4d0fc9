package dev.backblast.internal.message;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.Tuple;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Codes a game's commands, and the snapshot's word on how many the rules have had. Immutable. */
public final class CommandCodec {
    private static final int MAX_BODY_BITS = 8 * 600;

    private final List<Kind> kinds;
    private final TupleCodec[] codecs;
    private final int kindBits;

    public CommandCodec(Schema schema) {
        kinds = schema.commands();
        codecs = kinds.stream().map(TupleCodec::new).toArray(TupleCodec[]::new);
        kindBits = BitBuffer.width(Math.max(0, kinds.size() - 1));
    }

    /** Fills a message with as many as fit. */
    public void write(long first, Iterable<Tuple> commands, Commands message) {
        message.first = (int) first;
        message.count = 0;
        message.body.clear();
        for (Tuple command : commands) {
            if (message.count == Commands.WINDOW || message.body.length() > MAX_BODY_BITS) {
                return;
            }
            int index = kinds.indexOf(command.kind());
            message.body.write(index, kindBits);
            codecs[index].write(command, message.body);
            message.count++;
        }
    }

    public List<Tuple> read(Commands message) {
        return Stream.generate(() ->
                        MalformedException.inRange(message.body.read(kindBits), 0, kinds.size() - 1, "unknown command"))
                .limit(message.count)
                .map(index -> codecs[index].read(message.body))
                .collect(Collectors.toList());
    }

    /** Writes the number of the next command for the rules. A game without commands pays nothing. */
    public void writeProgress(long next, BitBuffer out) {
        out.write(next, kinds.isEmpty() ? 0 : Wire.COMMAND_PROGRESS_BITS);
    }

    /** Reads that number, given the one before. It never runs ahead of the client by more than a window. */
    public long readProgress(long previous, BitBuffer in) {
        return kinds.isEmpty()
                ? previous
                : Wire.widen(in.read(Wire.COMMAND_PROGRESS_BITS), Wire.COMMAND_PROGRESS_BITS, previous);
    }
}
