package dev.backblast.internal.message;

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

    @Override
    public void write(Output out) {
        out.writeByte(MessageCodec.COMMANDS);
        out.writeShort(first);
        out.writeByte(count);
        body.writeTo(out);
    }

    Commands read(Input in) {
        first = in.readShortUnsigned();
        count = MalformedException.inRange(in.readByteUnsigned(), 1, WINDOW, "too many commands");
        body.readFrom(in);
        return this;
    }
}
