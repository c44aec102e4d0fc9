package dev.backblast.internal.connection;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The constants of the connection layer. */
public final class Netcode {
    /** "BKBLAST1" in ASCII. */
    public static final long DEFAULT_PROTOCOL_ID = 0x424B_424C_4153_5431L;

    /** The largest payload that keeps a datagram within 1,200 bytes. */
    public static final int MAX_SEND_PAYLOAD = 1175;

    /** Keeps a datagram within the 1,078 bytes of a request, and so fits any path that has let a client in. */
    public static final int SAFE_PAYLOAD = 1053;

    /** The largest payload that the standard lets a peer send. */
    public static final int MAX_RECEIVE_PAYLOAD = 1200;

    /** A payload of that size with the longest header, and its tag. */
    public static final int MAX_DATAGRAM_BYTES = 1 + Long.BYTES + MAX_RECEIVE_PAYLOAD + PacketCipher.TAG_BYTES;

    static final byte[] VERSION = "NETCODE 1.02\0".getBytes(StandardCharsets.US_ASCII);

    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1000 * MILLISECOND;

    /** How often handshake packets are repeated, and how long a connection idles before a keep-alive. */
    static final long RESEND_NANOS = 100 * MILLISECOND;

    /** A silence this long may mean that the client's address has changed. */
    static final long PATH_DOUBT_NANOS = 250 * MILLISECOND;

    static final int DISCONNECT_COPIES = 8;
    static final int KEY_BYTES = 32;

    private Netcode() {}

    /** Whether a datagram that starts with this byte carries the game's messages. */
    public static boolean isPayload(byte first) {
        return (first & 0xF) == PacketType.PAYLOAD.code;
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    static void requireSendable(int payloadLength) {
        if (payloadLength < 1 || payloadLength > MAX_SEND_PAYLOAD) {
            throw new IllegalArgumentException(
                    "a payload has 1 to " + MAX_SEND_PAYLOAD + " bytes, not " + payloadLength);
        }
    }
}
