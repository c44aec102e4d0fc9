package dev.backblast.internal.message;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;

/**
 * Codes one field, whole or against an expected value.
 *
 * <pre>
 * whole:  value - min, in as many bits as the range needs
 * delta:  0                  as expected
 *         1                  a two-valued field has flipped
 *         1, whole           a field of up to 4 bits
 *         1, Exp-Golomb      any other: the zigzagged difference, less one
 * </pre>
 */
final class FieldCodec {
    private static final int SMALL_BITS = 4;

    private final Field field;
    private final int min;
    private final int max;
    private final int bits;
    private final int order;
    private final boolean angle;

    FieldCodec(Field field) {
        this.field = field;
        this.min = field.min();
        this.max = field.max();
        this.bits = BitBuffer.width(max - min);
        this.angle = field.interpolation() == Field.Interpolation.ANGLE;
        // A position is rarely far off its course and an aim turns gradually, whatever their ranges.
        this.order = field.velocity() != null ? 1 : angle ? Math.max(3, bits - 7) : Math.min(bits / 2, 7);
    }

    static FieldCodec[] of(Kind kind) {
        return kind.fields().stream().map(FieldCodec::new).toArray(FieldCodec[]::new);
    }

    Field field() {
        return field;
    }

    int maxDeltaBits() {
        return bits <= SMALL_BITS ? 1 + bits : 2 * bits + 4 - order;
    }

    void writeWhole(int value, BitBuffer out) {
        out.write(value - min, bits);
    }

    int readWhole(BitBuffer in) {
        return checked((long) min + in.read(bits));
    }

    /** Returns whether the value differs from the expected one. */
    boolean writeDelta(int value, int expected, BitBuffer out) {
        boolean changed = value != expected;
        out.writeBit(changed);
        if (changed && bits > SMALL_BITS) {
            int difference = angle ? (int) Wire.widen(value - expected, bits, 0) : value - expected;
            out.writeGolomb(zigzag(difference) - 1, order);
        } else if (changed && bits > 1) {
            writeWhole(value, out);
        }
        return changed;
    }

    int readDelta(int expected, BitBuffer in) {
        if (!in.readBit()) {
            return expected;
        }
        if (bits <= SMALL_BITS) {
            return bits == 1 ? min + max - expected : readWhole(in);
        }
        long value = (long) expected + unzigzag(in.readGolomb(order) + 1);
        return angle ? field.confine(value) : checked(value);
    }

    /** Turns 0, -1, 1, -2 into 0, 1, 2, 3. */
    static int zigzag(int signed) {
        return signed << 1 ^ signed >> 31;
    }

    static int unzigzag(int zigzag) {
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    private int checked(long value) {
        return MalformedException.inRange(value, min, max, "field out of range");
    }
}
