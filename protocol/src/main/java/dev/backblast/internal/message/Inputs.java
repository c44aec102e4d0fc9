package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** What a playing client sends. Counters hold their low bits only; see {@link Wire#widen}. */
public final class Inputs implements Message {
    /** The tick of the newest snapshot that the client has. */
    public int ackTick;

    /** How long ago it read that snapshot. */
    public int ackHeldMillis;

    /** By how many whole ticks the client has moved its clock ahead so far, as the server asked. */
    public int clockShift;

    /** The number of the newest input in the ring. */
    public int newestInput;

    /** A {@link Receipt}, an {@link InputRing} and its {@linkplain SceneClaim claims}: the rest of the payload. */
    public final BitBuffer body = new BitBuffer();

    @Override
    public void write(Output out) {
        out.writeByte(MessageCodec.INPUTS);
        out.writeShort(ackTick);
        out.writeVarInt(ackHeldMillis, true);
        out.writeByte(clockShift);
        out.writeShort(newestInput);
        body.writeTo(out);
    }

    Inputs read(Input in) {
        ackTick = in.readShortUnsigned();
        ackHeldMillis = MessageCodec.readCount(in, Integer.MAX_VALUE);
        clockShift = in.readByteUnsigned();
        newestInput = in.readShortUnsigned();
        body.readFrom(in);
        return this;
    }
}
