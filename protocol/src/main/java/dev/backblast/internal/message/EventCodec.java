package dev.backblast.internal.message;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.Tuple;
import java.nio.charset.StandardCharsets;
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
    /** Takes decoded events. A tuple is reused after the call. */
    public interface Handler {
        default void shot(int action, Verdict verdict, int counter) {}

        default void joined(int id, String name) {}

        default void left(int id) {}

        default void closing(int millisLeft) {}

        default void event(long tick, Tuple event) {}
    }

    private static final Handler SKIP = new Handler() {};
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
    private final Tuple[] tuples;
    private final int actions;
    private final int typeBits;

    public EventCodec(Schema schema) {
        kinds = schema.events();
        codecs = kinds.stream().map(FieldCodec::of).toArray(FieldCodec[][]::new);
        tuples = kinds.stream().map(Tuple::new).toArray(Tuple[]::new);
        actions = schema.actions().size();
        typeBits = BitBuffer.width(GAME + kinds.size() - 1);
    }

    public static void writeHeader(int count, long firstNumber, BitBuffer out) {
        out.writeGolomb(count, 0);
        if (count > 0) {
            out.write(firstNumber, Wire.EVENT_BITS);
        }
    }

    public void writeShot(int action, Verdict verdict, int counter, BitBuffer out) {
        out.write(SHOT, typeBits);
        out.write(action, actionBits());
        out.write(verdict.code(), 2);
        out.write(counter, Wire.SHOT_BITS);
    }

    public void writeJoined(int id, String name, BitBuffer out) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        out.write(JOINED, typeBits);
        out.write(id, ID_BITS);
        out.write(bytes.length, NAME_BITS);
        for (byte b : bytes) {
            out.write(b, Byte.SIZE);
        }
    }

    public void writeLeft(int id, BitBuffer out) {
        out.write(LEFT, typeBits);
        out.write(id, ID_BITS);
    }

    public void writeClosing(long millisLeft, BitBuffer out) {
        out.write(CLOSING, typeBits);
        out.writeGolomb((int) Math.min(millisLeft, MAX_MILLIS), MILLIS_ORDER);
    }

    public void writeGameEvent(long tick, Tuple event, BitBuffer out) {
        int index = kinds.indexOf(event.kind());
        out.write(GAME + index, typeBits);
        out.write(tick, Wire.TICK_BITS);
        for (FieldCodec codec : codecs[index]) {
            codec.writeWhole(event.get(codec.field()), out);
        }
    }

    /** Reads past the events, to check them before anything is acted on. */
    public void skip(BitBuffer in, long expected) {
        read(in, expected, 0, SKIP);
    }

    /** Hands over the events from number {@code expected} on, and returns the number to expect next. */
    public long read(BitBuffer in, long expected, long snapshotTick, Handler handler) {
        int count = in.readGolomb(0);
        if (count == 0) {
            return expected;
        }
        long first = Wire.widen(in.read(Wire.EVENT_BITS), Wire.EVENT_BITS, expected);
        if (first > expected) {
            throw new MalformedException("a gap in the events");
        }
        for (long number = first; number < first + count; number++) {
            readOne(in, snapshotTick, number < expected ? SKIP : handler);
        }
        return Math.max(expected, first + count);
    }

    private void readOne(BitBuffer in, long snapshotTick, Handler handler) {
        int type = in.read(typeBits);
        switch (type) {
            case SHOT ->
                handler.shot(
                        MalformedException.inRange(in.read(actionBits()), 0, actions - 1, "unknown action"),
                        VERDICTS[in.read(2)],
                        in.read(Wire.SHOT_BITS));
            case JOINED -> handler.joined(in.read(ID_BITS), readName(in));
            case LEFT -> handler.left(in.read(ID_BITS));
            case CLOSING -> handler.closing(in.readGolomb(MILLIS_ORDER));
            default -> {
                int index = MalformedException.inRange(type - GAME, 0, kinds.size() - 1, "unknown event");
                long tick = Wire.widen(in.read(Wire.TICK_BITS), Wire.TICK_BITS, snapshotTick);
                for (FieldCodec codec : codecs[index]) {
                    tuples[index].set(codec.field(), codec.readWhole(in));
                }
                handler.event(tick, tuples[index]);
            }
        }
    }

    private int actionBits() {
        return BitBuffer.width(Math.max(0, actions - 1));
    }

    private static String readName(BitBuffer in) {
        byte[] bytes = new byte[in.read(NAME_BITS)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) in.read(Byte.SIZE);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
