package dev.backblast.internal.message;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.Tuple;
import java.util.List;

/**
 * Codes one event.
 *
 * <pre>
 * type              then how many ticks older than the snapshot it is (Exp-Golomb, order 2), and
 *   0 verdict       action, verdict (2 bits), the shot counter up to which the verdict holds (12 bits),
 *                   clamped (1 bit), and 0, or 1 and the ticks until the limiter is ready (zigzag, Exp-Golomb of order 4)
 *   1 joined        id (16 bits), name length (6 bits), UTF-8 bytes
 *   2 left          id (16 bits)
 *   3 closing       milliseconds left, Exp-Golomb of order 12
 *   4 + i           1 bit: it came after that tick's frame; then the fields of the game's event i, whole
 *   the next: acted id (16 bits), action
 * </pre>
 */
public final class EventCodec {
    static final int JUDGED = 0;
    static final int AGE_ORDER = 2;

    private static final Verdict[] VERDICTS = Verdict.values();

    private static final int JOINED = 1;
    private static final int LEFT = 2;
    private static final int CLOSING = 3;
    private static final int GAME = 4;
    private static final int ID_BITS = 16;
    private static final int NAME_BITS = 6;

    private static final int READY_ORDER = 4;
    private static final int MILLIS_ORDER = 12;
    private static final int MAX_MILLIS = 1 << 29;

    private final List<Kind> kinds;
    private final TupleCodec[] codecs;
    private final int actions;
    private final int actionBits;
    private final int acted;
    private final int typeBits;

    public EventCodec(Schema schema) {
        kinds = schema.events();
        codecs = kinds.stream().map(TupleCodec::new).toArray(TupleCodec[]::new);
        actions = schema.actions().size();
        actionBits = BitBuffer.width(Math.max(0, actions - 1));
        acted = GAME + kinds.size();
        typeBits = BitBuffer.width(acted);
    }

    public CodedEvent code(Event event) {
        BitBuffer fields = new BitBuffer();
        int type = writeFields(event, fields);
        return new CodedEvent(event.tick(), type, typeBits, fields, type == acted);
    }

    /** Returns the event's type. */
    private int writeFields(Event event, BitBuffer out) {
        if (event instanceof Event.Judged judged) {
            out.write(judged.action(), actionBits);
            out.write(judged.verdict().code(), 2);
            out.write(judged.counter(), Wire.SHOT_BITS);
            out.writeBit(judged.clamped());
            out.writeBit(judged.readyTick() != Event.Judged.UNTOLD);
            if (judged.readyTick() != Event.Judged.UNTOLD) {
                out.writeGolomb(FieldCodec.zigzag((int) (judged.readyTick() - judged.tick())), READY_ORDER);
            }
            return JUDGED;
        } else if (event instanceof Event.Joined joined) {
            out.write(joined.id(), ID_BITS);
            out.writeText(joined.name(), NAME_BITS);
            return JOINED;
        } else if (event instanceof Event.Left left) {
            out.write(left.id(), ID_BITS);
            return LEFT;
        } else if (event instanceof Event.Closing closing) {
            out.writeGolomb((int) Math.min(closing.millisLeft(), MAX_MILLIS), MILLIS_ORDER);
            return CLOSING;
        } else if (event instanceof Event.Acted action) {
            out.write(action.id(), ID_BITS);
            out.write(action.action(), actionBits);
            return acted;
        }
        Event.Emitted emitted = (Event.Emitted) event;
        Tuple values = emitted.values();
        out.writeBit(emitted.afterTick());
        int index = kinds.indexOf(values.kind());
        codecs[index].write(values, out);
        return GAME + index;
    }

    Event read(BitBuffer in, long snapshotTick) {
        int type = MalformedException.inRange(in.read(typeBits), 0, acted, "unknown event");
        long tick = snapshotTick - in.readGolomb(AGE_ORDER);
        return switch (type) {
            case JUDGED ->
                new Event.Judged(
                        tick,
                        readAction(in),
                        VERDICTS[in.read(2)],
                        in.read(Wire.SHOT_BITS),
                        in.readBit(),
                        in.readBit() ? tick + FieldCodec.unzigzag(in.readGolomb(READY_ORDER)) : Event.Judged.UNTOLD);
            case JOINED -> new Event.Joined(tick, in.read(ID_BITS), Wire.printable(in.readText(NAME_BITS)));
            case LEFT -> new Event.Left(tick, in.read(ID_BITS));
            case CLOSING -> new Event.Closing(tick, in.readGolomb(MILLIS_ORDER));
            default ->
                type == acted
                        ? new Event.Acted(tick, in.read(ID_BITS), readAction(in))
                        : new Event.Emitted(tick, in.readBit(), codecs[type - GAME].read(in));
        };
    }

    private int readAction(BitBuffer in) {
        return MalformedException.inRange(in.read(actionBits), 0, actions - 1, "unknown action");
    }
}
