package dev.backblast.internal.message;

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

    /** Asks for the {@link Terms} from an offset on. Its form is the same in every wire version. */
    record Hello(int wireVersion, String game, int offset) implements Message {}

    /** A piece of the {@link Terms}, which are {@code total} bytes long. */
    record Offer(int total, int offset, ByteBuffer piece) implements Message {
        public static final int MAX_PIECE = 1100;

        public byte[] bytes() {
            byte[] bytes = new byte[piece.remaining()];
            piece.duplicate().get(bytes);
            return bytes;
        }
    }

    /** Asks for a place in a room, with the {@linkplain Wire#fingerprint fingerprint} of the client's schema. */
    record Join(int fingerprint) implements Message {}

    /** Names the room, the slot of the client's player in it (1,024 for a spectator), and the server's tick in full. */
    record Welcome(String room, int slot, long tick) implements Message {}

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

        /** Whether the game's rules ended its play, rather than any fault. */
        public boolean isOrderly() {
            return reason == KICKED || reason == ROOM_CLOSED;
        }
    }
}
