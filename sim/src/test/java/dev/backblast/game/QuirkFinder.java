package dev.backblast.game;

import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.BitSet;
import java.util.function.DoubleUnaryOperator;

/** Prints the table of {@link TrigQuirks}, which takes some seconds. Only a change to {@link ExactTrig} calls for it. */
final class QuirkFinder {
    private QuirkFinder() {}

    public static void main(String[] args) {
        BitSet quirks = new BitSet();
        for (int angle = 0; angle < TrigQuirks.STEPS; angle++) {
            double radians = 2 * Math.PI * angle / TrigQuirks.STEPS;
            quirks.set(
                    TrigQuirks.waveIndex(angle, false),
                    ExactTrig.wave(radians, false, false) != StrictMath.sin(radians));
            quirks.set(
                    TrigQuirks.waveIndex(angle, true), ExactTrig.wave(radians, true, false) != StrictMath.cos(radians));
        }
        for (int border = 1; border < TrigQuirks.STEPS / 2; border++) {
            for (int quadrant = 0; quadrant < 4; quadrant++) {
                boolean left = quadrant % 2 == 1;
                boolean down = quadrant >= 2;
                long ours = crossing(border, slope -> ExactTrig.plainDirection(slope, left, down));
                long javas = crossing(border, slope -> StrictMath.atan2(down ? -slope : slope, left ? -1 : 1));
                if (ours != javas) {
                    quirks.set(TrigQuirks.slopeIndex(border, left, down, (int) (ours - javas)));
                }
            }
        }
        ByteArrayOutputStream gaps = new ByteArrayOutputStream();
        int last = 0;
        for (int index : quirks.stream().toArray()) {
            for (; index - last >= 255; last += 255) {
                gaps.write(255);
            }
            gaps.write(index - last);
            last = index;
        }
        System.out.println(Base64.getMimeEncoder(108, new byte[] {'\n'}).encodeToString(gaps.toByteArray()));
    }

    /** The bits of the angles that a border parts. */
    static int bitsOf(int border) {
        return Fixed.MAX_ANGLE_BITS - Integer.numberOfTrailingZeros(border);
    }

    /** The bits of the first slope that rounds to the angle beyond a border. */
    static long crossing(int border, DoubleUnaryOperator direction) {
        long middle = Double.doubleToLongBits(StrictMath.tan(Math.PI * border / TrigQuirks.STEPS));
        long below = middle - (1 << 17);
        long above = middle + (1 << 17);
        long before = rounded(border, direction, below);
        while (above - below > 1) {
            middle = below + (above - below) / 2;
            if (rounded(border, direction, middle) == before) {
                below = middle;
            } else {
                above = middle;
            }
        }
        return above;
    }

    private static long rounded(int border, DoubleUnaryOperator direction, long slope) {
        return Math.round(
                direction.applyAsDouble(Double.longBitsToDouble(slope)) * (1 << bitsOf(border)) / (2 * Math.PI));
    }
}
