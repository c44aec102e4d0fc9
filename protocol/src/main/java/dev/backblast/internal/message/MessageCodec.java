package dev.backblast.internal.message;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Turns messages into payloads and back, for one thread. A payload is a run of messages, each a type byte and its
 * fields. Kryo's streams carry them. Its registry is not needed, so no class is ever named by the network or reflected on.
 */
public final class MessageCodec {
    static final int HELLO = 1;
    static final int FAREWELL = 2;
    static final int OFFER = 3;
    static final int JOIN = 4;
    static final int WELCOME = 5;
    static final int INPUTS = 6;
    static final int SNAPSHOT = 7;
    static final int STATS = 8;
    static final int COMMANDS = 9;
    static final int PARTING = 10;
    static final int FETCH = 11;
    static final int PIECE = 12;

    private static final int MAX_PAYLOAD = 1200;

    private final Output output = new Output(MAX_PAYLOAD);
    private final Input input = new Input();

    private int start;

    // The messages of every tick are read into these.
    private final Inputs inputs = new Inputs();
    private final Snapshot snapshot = new Snapshot();
    private final Stats stats = new Stats();
    private final Commands commands = new Commands();

    /** Whether a client's payload that starts with this byte is for its room. */
    public static boolean isForRoom(byte type) {
        return type == INPUTS || type == COMMANDS;
    }

    /** Starts a new payload, where the last one started. */
    public void clear() {
        output.setPosition(start);
    }

    /** Starts a new payload in a datagram. */
    public void writeInto(byte[] datagram, int offset) {
        output.setBuffer(datagram);
        start = offset;
        clear();
    }

    public void write(Message message) {
        message.write(output);
    }

    /** The payload so far, in its first {@link #length} bytes, unless it is being written into a datagram. */
    public byte[] payload() {
        return output.getBuffer();
    }

    public int length() {
        return output.position() - start;
    }

    /** Starts reading a payload. */
    public void open(byte[] data, int offset, int length) {
        input.setBuffer(data, offset, length);
    }

    public boolean hasNext() {
        return input.position() < input.limit();
    }

    /**
     * Reads a message, which a later one of its type may overwrite.
     *
     * @throws MalformedException whatever is wrong with it
     */
    public Message next() {
        try {
            return switch (input.readByteUnsigned()) {
                case INPUTS -> inputs.read(input);
                case SNAPSHOT -> snapshot.read(input, false);
                case PARTING -> snapshot.read(input, true);
                case STATS -> stats.read(input);
                case COMMANDS -> commands.read(input);
                case HELLO -> Message.Hello.read(input);
                case FAREWELL -> Message.Farewell.read(input);
                case OFFER -> Message.Offer.read(input);
                case FETCH -> Message.Fetch.read(input);
                case PIECE -> Message.Piece.read(input);
                case JOIN -> Message.Join.read(input);
                case WELCOME -> Message.Welcome.read(input);
                default -> throw new MalformedException("unknown message");
            };
        } catch (KryoException | IndexOutOfBoundsException e) {
            throw new MalformedException("message cut short");
        }
    }

    static int readCount(Input in, int max) {
        return MalformedException.inRange(in.readVarInt(true), 0, max, "count out of range");
    }

    static long readCounter(Input in) {
        long count = in.readVarLong(true);
        MalformedException.inRange(count, 0, 1L << 48, "counter out of range");
        return count;
    }

    static void writeBytes(Output out, ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        out.writeBytes(bytes);
    }

    /** Text is a varint length and UTF-8 bytes. */
    static void writeText(Output out, String text, int maxBytes) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, maxBytes);
        out.writeVarInt(length, true);
        out.writeBytes(bytes, 0, length);
    }

    static String readText(Input in, int maxBytes) {
        return Wire.printable(new String(in.readBytes(readCount(in, maxBytes)), StandardCharsets.UTF_8));
    }
}
