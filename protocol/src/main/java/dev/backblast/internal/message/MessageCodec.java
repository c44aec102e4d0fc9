package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns messages into payloads and back, for one thread. A payload is a run of messages, each a type byte and its
 * fields.
 *
 * <p>The type byte picks a registered serializer, so Kryo never sees a class name or id from the network.
 */
public final class MessageCodec {
    private static final int MAX_PAYLOAD = 1200;

    private final Kryo kryo = new Kryo();
    private final List<Class<? extends Message>> types = new ArrayList<>();
    private final List<Serializer<?>> serializers = new ArrayList<>();
    private final Output output = new Output(MAX_PAYLOAD);
    private final Input input = new Input();

    public MessageCodec() {
        kryo.setAutoReset(false); // No serializer leaves state in Kryo.
        input.setMaxArraySize(MAX_PAYLOAD);
        // The order gives the type bytes, from 1.
        register(Message.Hello.class, HandshakeCodecs.HELLO);
        register(Message.Farewell.class, HandshakeCodecs.FAREWELL);
        register(Message.Offer.class, HandshakeCodecs.OFFER);
        register(Message.Join.class, HandshakeCodecs.JOIN);
        register(Message.Welcome.class, HandshakeCodecs.WELCOME);
        register(Inputs.class, new Inputs.Codec());
        register(Snapshot.class, new Snapshot.Codec());
        register(Stats.class, new Stats.Codec());
        register(Commands.class, new Commands.Codec());
    }

    /** Starts a new payload. */
    public void clear() {
        output.reset();
    }

    public void write(Message message) {
        int type = types.indexOf(message.getClass());
        output.writeByte(type + 1);
        kryo.writeObject(output, message, serializers.get(type));
    }

    /** The payload so far, in its first {@link #length} bytes. */
    public byte[] payload() {
        return output.getBuffer();
    }

    public int length() {
        return output.position();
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
            int type = MalformedException.inRange(input.readByteUnsigned() - 1, 0, types.size() - 1, "unknown message");
            return kryo.readObject(input, types.get(type), serializers.get(type));
        } catch (KryoException | IndexOutOfBoundsException e) {
            throw new MalformedException("message cut short");
        }
    }

    static int readCount(Input in, int max) {
        return MalformedException.inRange(in.readVarInt(true), 0, max, "count out of range");
    }

    private <T extends Message> void register(Class<T> type, Serializer<T> serializer) {
        kryo.register(type, serializer);
        types.add(type);
        serializers.add(serializer);
    }
}
