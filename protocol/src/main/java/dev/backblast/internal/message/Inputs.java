package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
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

    /** A reader fills in the same message every time, so whoever keeps one needs a copy. */
    public Inputs copy() {
        Inputs copy = new Inputs();
        copy.ackTick = ackTick;
        copy.ackHeldMillis = ackHeldMillis;
        copy.clockShift = clockShift;
        copy.newestInput = newestInput;
        copy.body.append(body, 0, body.length());
        return copy;
    }

    static final class Codec extends Serializer<Inputs> {
        private final Inputs reused = new Inputs();

        @Override
        public void write(Kryo kryo, Output out, Inputs inputs) {
            out.writeShort(inputs.ackTick);
            out.writeVarInt(inputs.ackHeldMillis, true);
            out.writeByte(inputs.clockShift);
            out.writeShort(inputs.newestInput);
            inputs.body.writeTo(out);
        }

        @Override
        public Inputs read(Kryo kryo, Input in, Class<? extends Inputs> type) {
            reused.ackTick = in.readShortUnsigned();
            reused.ackHeldMillis = MessageCodec.readCount(in, Integer.MAX_VALUE);
            reused.clockShift = in.readByteUnsigned();
            reused.newestInput = in.readShortUnsigned();
            reused.body.readFrom(in);
            return reused;
        }
    }
}
