package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/**
 * A client's commands that the rules have not had yet, from the oldest on, as far as they fit.
 *
 * <pre>
 * u16 the first one's number | u8 count | for each: its kind, then its fields whole
 * </pre>
 */
public final class Commands implements Message {
    /** The most commands in one message, and that a server holds for one client. */
    public static final int WINDOW = 64;

    public int first;
    public int count;
    public final BitBuffer body = new BitBuffer();

    static final class Codec extends Serializer<Commands> {
        private final Commands reused = new Commands();

        @Override
        public void write(Kryo kryo, Output out, Commands commands) {
            out.writeShort(commands.first);
            out.writeByte(commands.count);
            commands.body.writeTo(out);
        }

        @Override
        public Commands read(Kryo kryo, Input in, Class<? extends Commands> type) {
            reused.first = in.readShortUnsigned();
            reused.count = MalformedException.inRange(in.readByteUnsigned(), 1, WINDOW, "too many commands");
            reused.body.readFrom(in);
            return reused;
        }
    }
}
