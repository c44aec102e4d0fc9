package dev.backblast.internal.message;

import static dev.backblast.internal.message.MessageCodec.readCount;
import static dev.backblast.internal.message.MessageCodec.readCounter;
import static dev.backblast.internal.message.MessageCodec.readText;
import static dev.backblast.internal.message.MessageCodec.writeText;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.sim.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What a netcode payload carries. Joining takes these exchanges, which the client repeats until they are answered. It
 * fetches only if the terms have more than one piece, or name a file that it lacks.
 *
 * <pre>
 * Hello --&gt;                  Fetch --&gt;           Join --&gt;             Inputs --&gt;
 *       &lt;-- Offer, Piece           &lt;-- Piece          &lt;-- Welcome            &lt;-- Snapshot, and Stats once a second
 * </pre>
 *
 * <p>A new Offer starts that over, as when the room changes its mode.
 *
 * <p>The messages of every tick are mutable and reused. The rest are records.
 */
public sealed interface Message
        permits Message.Hello,
                Message.Offer,
                Message.Fetch,
                Message.Piece,
                Message.Join,
                Message.Welcome,
                Message.Farewell,
                Inputs,
                Commands,
                Snapshot,
                Stats {

    /** Writes the type byte and the fields. */
    void write(Output out);

    private static int readTag(Input in) {
        return readCount(in, Integer.MAX_VALUE);
    }

    /** Asks for an offer. Its form is the same in every wire version, and so it ends with a number that means nothing. */
    record Hello(int wireVersion, String game) implements Message {
        static Hello read(Input in) {
            Hello hello = new Hello(in.readVarInt(true), readText(in, Wire.MAX_NAME_BYTES));
            in.readVarInt(true);
            return hello;
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.HELLO);
            out.writeVarInt(wireVersion, true);
            writeText(out, game, Wire.MAX_NAME_BYTES);
            out.writeVarInt(0, true);
        }
    }

    /** Names the mode that the client is to load, and its {@link Terms}. The messages that follow repeat the tag. */
    record Offer(int tag, String mode, Parcel terms) implements Message {
        static Offer read(Input in) {
            return new Offer(readTag(in), readText(in, Wire.MAX_NAME_BYTES), Parcel.read(in, Terms.MAX_BYTES));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.OFFER);
            out.writeVarInt(tag, true);
            writeText(out, mode, Wire.MAX_NAME_BYTES);
            terms.write(out);
        }
    }

    /** Asks for pieces of an offer. They are numbered through its terms, and on through each of their files. */
    record Fetch(int tag, List<Integer> pieces) implements Message {
        public static final int MAX_PIECES = 255;

        /** A server ignores what is asked for beyond so many pieces that it has yet to send. */
        public static final int MAX_UNDERWAY = 512;

        static Fetch read(Input in) {
            int tag = readTag(in);
            List<Integer> pieces = new ArrayList<>();
            for (int left = in.readByteUnsigned(); left > 0; left--) {
                pieces.add(readCount(in, Integer.MAX_VALUE));
            }
            return new Fetch(tag, pieces);
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.FETCH);
            out.writeVarInt(tag, true);
            out.writeByte(pieces.size());
            pieces.forEach(piece -> out.writeVarInt(piece, true));
        }
    }

    /** One of those. */
    record Piece(int tag, int number, ByteBuffer bytes) implements Message {
        static Piece read(Input in) {
            return new Piece(
                    readTag(in),
                    readCount(in, Integer.MAX_VALUE),
                    ByteBuffer.wrap(in.readBytes(readCount(in, Parcel.PIECE_BYTES))));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.PIECE);
            out.writeVarInt(tag, true);
            out.writeVarInt(number, true);
            out.writeVarInt(bytes.remaining(), true);
            MessageCodec.writeBytes(out, bytes);
        }
    }

    /**
     * Asks for a place in a room, with the tag of the offer that the client has loaded, the
     * {@linkplain Wire#fingerprint fingerprint} of the schema that it has made of it, and the back time that it draws with.
     */
    record Join(int tag, int fingerprint, int backTimeMillis) implements Message {
        public static final int MAX_BACK_TIME_MILLIS = 2000;

        static Join read(Input in) {
            return new Join(readTag(in), in.readInt(), readCount(in, MAX_BACK_TIME_MILLIS));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.JOIN);
            out.writeVarInt(tag, true);
            out.writeInt(fingerprint);
            out.writeVarInt(backTimeMillis, true);
        }
    }

    /**
     * Names the room, the slot of the client's player in it (1,024 for a spectator), and the server's tick in full. It
     * goes before every snapshot until one has been acknowledged.
     */
    record Welcome(String room, int slot, long tick) implements Message {
        static Welcome read(Input in) {
            return new Welcome(readText(in, Wire.MAX_NAME_BYTES), readCount(in, Frame.NO_SLOT), readCounter(in));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.WELCOME);
            writeText(out, room, Wire.MAX_NAME_BYTES);
            out.writeVarInt(slot, true);
            out.writeVarLong(tick, true);
        }
    }

    /** Says why the server is about to disconnect the client. Its form is the same in every wire version. */
    record Farewell(int reason, String text) implements Message {
        public static final int WRONG_VERSION = 1;
        public static final int WRONG_GAME = 2;
        public static final int WRONG_SCHEMA = 3;
        public static final int ROOM_FULL = 4;
        public static final int ROOM_FAILED = 5;
        public static final int SHUTDOWN = 6;
        public static final int TOO_SLOW = 7;
        public static final int UNKNOWN_MODE = 8;
        public static final int REFUSED = 9;
        public static final int KICKED = 10;
        public static final int ROOM_CLOSED = 11;
        public static final int REPLACED = 12;
        public static final int TIMED_OUT = 13;

        private static final int MAX_TEXT_BYTES = 512;

        static Farewell read(Input in) {
            return new Farewell(in.readByteUnsigned(), readText(in, MAX_TEXT_BYTES));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.FAREWELL);
            out.writeByte(reason);
            writeText(out, text, MAX_TEXT_BYTES);
        }

        public boolean endsTheRoom() {
            return reason == ROOM_CLOSED || reason == ROOM_FAILED;
        }

        /** Whether the game's rules ended its play, rather than any fault. */
        public boolean isOrderly() {
            return reason == KICKED || reason == ROOM_CLOSED;
        }
    }
}
