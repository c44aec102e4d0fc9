package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** The world on one tick, for one client. Counters hold their low bits only; see {@link Wire#widen}. */
public final class Snapshot implements Message {
    /** The most bytes that come before the body, the type included. */
    public static final int MAX_HEADER_BYTES = 22;

    public int tick;

    /** How many ticks older the baseline is, or 0 for a whole snapshot. */
    public int baselineAge;

    /** The input number that this tick consumed. What was really played is in the player's own row. */
    public int playedInput;

    /** The newest input received, less {@link #playedInput}: the buffer's fill, negative when it has run dry. */
    public int bufferedInputs;

    /** How long ago the server read that newest input. */
    public int heldMillis;

    /** The {@linkplain Inputs#clockShift clock shift} that would give the buffer its target depth. */
    public int wantedShift;

    /** The {@linkplain EventCodec events}, then the {@linkplain WorldCodec entities}: the rest of the payload. */
    public final BitBuffer body = new BitBuffer();

    static final class Codec extends Serializer<Snapshot> {
        private final Snapshot reused = new Snapshot();

        @Override
        public void write(Kryo kryo, Output out, Snapshot snapshot) {
            out.writeShort(snapshot.tick);
            out.writeVarInt(snapshot.baselineAge, true);
            out.writeShort(snapshot.playedInput);
            out.writeVarInt(snapshot.bufferedInputs, false);
            out.writeVarInt(snapshot.heldMillis, true);
            out.writeByte(snapshot.wantedShift);
            snapshot.body.writeTo(out);
        }

        @Override
        public Snapshot read(Kryo kryo, Input in, Class<? extends Snapshot> type) {
            reused.tick = in.readShortUnsigned();
            reused.baselineAge = MessageCodec.readCount(in, Short.MAX_VALUE);
            reused.playedInput = in.readShortUnsigned();
            reused.bufferedInputs = in.readVarInt(false);
            reused.heldMillis = MessageCodec.readCount(in, Integer.MAX_VALUE);
            reused.wantedShift = in.readByteUnsigned();
            reused.body.readFrom(in);
            return reused;
        }
    }
}
