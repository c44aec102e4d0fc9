package dev.backblast.internal.message;

import static dev.backblast.internal.message.MessageCodec.readCount;
import static dev.backblast.internal.message.MessageCodec.readCounter;
import static dev.backblast.internal.message.MessageCodec.readText;
import static dev.backblast.internal.message.MessageCodec.writeText;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.sim.Frame;
import java.nio.ByteBuffer;

/**
 * What a netcode payload carries. Joining takes two exchanges, which the client repeats until they are answered:
 *
 * <pre>
 * Hello  --&gt;          Join   --&gt;            Inputs --&gt;
 *        &lt;-- Offer           &lt;-- Welcome           &lt;-- Snapshot, and Stats once a second
 * </pre>
 *
 * <p>The messages of every tick are mutable and reused. The rest are records.
 */
public sealed interface Message
        permits Message.Hello,
                Message.Offer,
                Message.Join,
                Message.Welcome,
                Message.Farewell,
                Inputs,
                Commands,
                Snapshot,
                Stats {

    /** Writes the type byte and the fields. */
    void write(Output out);

    /** Asks for the {@link Terms} from an offset on. Its form is the same in every wire version. */
    record Hello(int wireVersion, String game, int offset) implements Message {
        static Hello read(Input in) {
            return new Hello(in.readVarInt(true), readText(in, Wire.MAX_NAME_BYTES), readCount(in, Terms.MAX_BYTES));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.HELLO);
            out.writeVarInt(wireVersion, true);
            writeText(out, game, Wire.MAX_NAME_BYTES);
            out.writeVarInt(offset, true);
        }
    }

    /** A piece of the {@link Terms}, which are {@code total} bytes long. */
    record Offer(int total, int offset, ByteBuffer piece) implements Message {
        public static final int MAX_PIECE = 1024;

        static Offer read(Input in) {
            int total = readCount(in, Terms.MAX_BYTES);
            int offset = readCount(in, total);
            int length = readCount(in, Math.min(MAX_PIECE, total - offset));
            return new Offer(total, offset, ByteBuffer.wrap(in.readBytes(length)));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.OFFER);
            out.writeVarInt(total, true);
            out.writeVarInt(offset, true);
            out.writeVarInt(piece.remaining(), true);
            out.writeBytes(bytes());
        }

        public byte[] bytes() {
            byte[] bytes = new byte[piece.remaining()];
            piece.duplicate().get(bytes);
            return bytes;
        }
    }

    /**
     * Asks for a place in a room, with the {@linkplain Wire#fingerprint fingerprint} of the client's schema and the back
     * time that it draws with.
     */
    record Join(int fingerprint, int backTimeMillis) implements Message {
        public static final int MAX_BACK_TIME_MILLIS = 2000;

        static Join read(Input in) {
            return new Join(in.readInt(), readCount(in, MAX_BACK_TIME_MILLIS));
        }

        @Override
        public void write(Output out) {
            out.writeByte(MessageCodec.JOIN);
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
