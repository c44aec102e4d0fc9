package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** The world on one tick, for one client. Counters hold their low bits only; see {@link Wire#widen}. */
public final class Snapshot implements Message {
    /** The most bytes that come before the body, the type included. */
    public static final int MAX_HEADER_BYTES = 22;

    /** Whether the client has been sent away, and is only being told its last events. Then only the tick and body count. */
    public boolean parting;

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

    @Override
    public void write(Output out) {
        out.writeByte(parting ? MessageCodec.PARTING : MessageCodec.SNAPSHOT);
        out.writeShort(tick);
        if (!parting) {
            out.writeVarInt(baselineAge, true);
            out.writeShort(playedInput);
            out.writeVarInt(bufferedInputs, false);
            out.writeVarInt(heldMillis, true);
            out.writeByte(wantedShift);
        }
        body.writeTo(out);
    }

    Snapshot read(Input in, boolean isParting) {
        parting = isParting;
        tick = in.readShortUnsigned();
        if (!parting) {
            baselineAge = MessageCodec.readCount(in, Short.MAX_VALUE);
            playedInput = in.readShortUnsigned();
            bufferedInputs = in.readVarInt(false);
            heldMillis = MessageCodec.readCount(in, Integer.MAX_VALUE);
            wantedShift = in.readByteUnsigned();
        }
        body.readFrom(in);
        return this;
    }
}
