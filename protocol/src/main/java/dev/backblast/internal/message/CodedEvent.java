package dev.backblast.internal.message;

/** An event whose fields are coded already, so that any number of snapshots can carry it by copying bits. Immutable. */
public final class CodedEvent {
    private static final int MAX_AGE = 1 << 29;

    private final long tick;
    private final int type;
    private final int typeBits;
    private final BitBuffer fields;
    private final boolean cue;

    CodedEvent(long tick, int type, int typeBits, BitBuffer fields, boolean cue) {
        this.tick = tick;
        this.type = type;
        this.typeBits = typeBits;
        this.fields = fields;
        this.cue = cue;
    }

    boolean isVerdict() {
        return type == EventCodec.JUDGED;
    }

    /** Whether it tells of another player's shot, which is only for show. */
    boolean isCue() {
        return cue;
    }

    /** What it takes in the snapshot of a tick. */
    int bits(long snapshotTick) {
        return typeBits + BitBuffer.golombBits(age(snapshotTick), EventCodec.AGE_ORDER) + fields.length();
    }

    void write(long snapshotTick, BitBuffer out) {
        out.write(type, typeBits);
        out.writeGolomb(age(snapshotTick), EventCodec.AGE_ORDER);
        out.append(fields);
    }

    private int age(long snapshotTick) {
        return (int) Math.min(snapshotTick - tick, MAX_AGE);
    }
}
