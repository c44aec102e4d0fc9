package dev.backblast.internal.message;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * The events of a snapshot. Each is repeated until a snapshot that carried it is acknowledged.
 *
 * <pre>
 * count              Exp-Golomb, order 0; if above zero, the first one's number follows in 16 bits
 * each event         its type, then
 *   0 shot           action, verdict (2 bits), the shot counter up to which the verdict holds (12 bits)
 *   1 joined         id (16 bits), name length (6 bits), UTF-8 bytes
 *   2 left           id (16 bits)
 *   3 closing        milliseconds left, Exp-Golomb of order 12
 *   4 + i the game's tick (16 bits), then the fields of its event i, whole
 * </pre>
 */
public final class EventCodec {

    private static final Verdict[] VERDICTS = Verdict.values();
    private static final int SHOT = 0;
    private static final int JOINED = 1;
    private static final int LEFT = 2;
    private static final int CLOSING = 3;
    private static final int GAME = 4;
    private static final int ID_BITS = 16;
    private static final int NAME_BITS = 6;
    private static final int MILLIS_ORDER = 12;
    private static final int MAX_MILLIS = 1 << 29;

    private final List<Kind> kinds;
    private final FieldCodec[][] codecs;

    private final int actions;
    private final int typeBits;

    public EventCodec(Schema schema) {
        kinds = schema.events();
        codecs = kinds.stream().map(FieldCodec::of).toArray(FieldCodec[][]::new);

        actions = schema.actions().size();
        typeBits = BitBuffer.width(GAME + kinds.size() - 1);
    }

    public static void writeHeader(int count, long firstNumber, BitBuffer out) {
        out.writeGolomb(count, 0);
        if (count > 0) {
            out.write(firstNumber, Wire.EVENT_BITS);
        }
    }

    public void write(Event event, BitBuffer out) {
        if (event instanceof Event.Judged judged) {
            out.write(SHOT, typeBits);
            out.write(judged.action(), actionBits());
            out.write(judged.verdict().code(), 2);
            out.write(judged.counter(), Wire.SHOT_BITS);
        } else if (event instanceof Event.Joined joined) {
            out.write(JOINED, typeBits);
            out.write(joined.id(), ID_BITS);
            out.writeText(joined.name(), NAME_BITS);
        } else if (event instanceof Event.Left left) {
            out.write(LEFT, typeBits);
            out.write(left.id(), ID_BITS);
        } else if (event instanceof Event.Closing closing) {
            out.write(CLOSING, typeBits);
            out.writeGolomb((int) Math.min(closing.millisLeft(), MAX_MILLIS), MILLIS_ORDER);
        } else if (event instanceof Event.Emitted emitted) {
            int index = kinds.indexOf(emitted.values().kind());
            out.write(GAME + index, typeBits);
            out.write(emitted.tick(), Wire.TICK_BITS);
            for (FieldCodec codec : codecs[index]) {
                codec.writeWhole(emitted.values().get(codec.field()), out);
            }
        }
    }

    /** Reads a snapshot's events, and returns those from number {@code expected} on. */
    public List<Event> read(BitBuffer in, long expected, long snapshotTick) {
        int count = in.readGolomb(0);
        if (count == 0) {
            return List.of();
        }
        long first = Wire.widen(in.read(Wire.EVENT_BITS), Wire.EVENT_BITS, expected);
        if (first > expected) {
            throw new MalformedException("a gap in the events");
        }
        List<Event> news = new ArrayList<>();
        for (long number = first; number < first + count; number++) {
            Event event = readOne(in, snapshotTick);
            if (number >= expected) {
                news.add(event);
            }
        }
        return news;
    }

    private Event readOne(BitBuffer in, long snapshotTick) {
        int type = in.read(typeBits);
        return switch (type) {
            case SHOT ->
                new Event.Judged(
                        MalformedException.inRange(in.read(actionBits()), 0, actions - 1, "unknown action"),
                        VERDICTS[in.read(2)],
                        in.read(Wire.SHOT_BITS));
            case JOINED -> new Event.Joined(in.read(ID_BITS), Wire.printable(in.readText(NAME_BITS)));
            case LEFT -> new Event.Left(in.read(ID_BITS));
            case CLOSING -> new Event.Closing(in.readGolomb(MILLIS_ORDER));
            default -> {
                int index = MalformedException.inRange(type - GAME, 0, kinds.size() - 1, "unknown event");
                long tick = Wire.widen(in.read(Wire.TICK_BITS), Wire.TICK_BITS, snapshotTick);
                Tuple values = new Tuple(kinds.get(index));
                for (FieldCodec codec : codecs[index]) {
                    values.set(codec.field(), codec.readWhole(in));
                }
                yield new Event.Emitted(tick, values);
            }
        };
    }

    private int actionBits() {
        return BitBuffer.width(Math.max(0, actions - 1));
    }
}
