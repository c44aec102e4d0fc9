package dev.backblast.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@link Fixed} against {@link StrictMath}, whose results games have come to rely on. */
class FixedTest {
    private static final int[] EDGES = {
        0, 1, -1, 2, 3, -3, 1000, 1 << 30, Integer.MAX_VALUE, -Integer.MAX_VALUE, Integer.MIN_VALUE
    };

    /** The searches for ties take one angle in so many. With {@code -Dfixed.stride=1} they take all. */
    private static final int STRIDE = Integer.getInteger("fixed.stride", 31);

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<String> differences = new ArrayList<>();

    @AfterEach
    void nothingDiffered() {
        assertThat(differences.stream().limit(10)).isEmpty();
    }

    @Test
    void everyAngleOfEverySizeAtAnyLength() {
        for (int bits = 2; bits <= 16; bits++) {
            for (int angle = 0; angle < 1 << bits; angle++) {
                compareParts(angle, bits, anyInt());
                compareParts(angle, bits, EDGES[angle % EDGES.length]);
                compareParts(anyInt(), bits, random.nextInt(-100_000, 100_000));
            }
        }
        for (int angle = 0; angle < Fixed.TURN; angle++) {
            assertThat(Fixed.sin(angle, 1 << 16))
                    .isEqualTo(Math.round(StrictMath.sin(2 * Math.PI * angle / Fixed.TURN) * (1 << 16)));
        }
    }

    @Test
    void theAxesTheDiagonalsAndTheExtremes() {
        for (int bits = 2; bits <= 16; bits++) {
            for (int a : EDGES) {
                for (int b : EDGES) {
                    compareDirection(a, b, bits);
                    compareParts(a, bits, b);
                }
                for (int eighth = -8; eighth <= 8; eighth++) {
                    compareParts((eighth << bits) / 8, bits, a);
                }
            }
        }
    }

    @Test
    void anyVector() {
        for (int i = 0; i < 200_000; i++) {
            int x = anyInt();
            int y = anyInt();
            compareDirection(x, y, 2 + i % 15);
            if (Fixed.angle(x, y) != Fixed.angle(x, y, 10)) {
                differences.add("angle(" + x + ", " + y + ")");
            }
        }
    }

    /** If twice the sine is nearly an odd number over a length, then that length's part is nearly a half. */
    @Test
    void lengthsThatLandOnAHalf() {
        for (int angle = -65_535; angle < 65_536; angle += STRIDE) {
            double radians = 2 * Math.PI * angle / 65_536;
            for (double part : new double[] {StrictMath.sin(radians), StrictMath.cos(radians)}) {
                for (int[] fraction : fractionsNear(2 * Math.abs(part))) {
                    compareParts(angle, 16, fraction[1]);
                    compareParts(angle, 16, -fraction[1]);
                }
            }
        }
    }

    @Test
    void vectorsOnTheBorderBetweenTwoAngles() {
        for (int border = 1; border < 32_768; border += STRIDE) {
            for (int x : new int[] {1, -1}) {
                for (int y : new int[] {1, -1}) {
                    long first = QuirkFinder.crossing(border, slope -> StrictMath.atan2(y * slope, x));
                    for (long slope = first - 3; slope < first + 3; slope++) {
                        for (int[] fraction : fractionsNear(Double.longBitsToDouble(slope))) {
                            compareDirection(x * fraction[1], y * fraction[0], QuirkFinder.bitsOf(border));
                        }
                    }
                }
            }
        }
    }

    /** The two best fractions of ints for a value, by continued fractions. */
    private static List<int[]> fractionsNear(double value) {
        List<int[]> fractions = new ArrayList<>();
        long[] older = {0, 1};
        long[] old = {1, 0};
        int places = 52 - Math.getExponent(value);
        BigInteger top = BigInteger.valueOf((long) Math.scalb(value, places));
        for (BigInteger bottom = BigInteger.ONE.shiftLeft(places); bottom.signum() != 0; ) {
            BigInteger[] division = top.divideAndRemainder(bottom);
            long whole = (long) Math.min(division[0].doubleValue(), 0x1p31);
            long[] next = {whole * old[0] + older[0], whole * old[1] + older[1]};
            if (Math.max(next[0], next[1]) > Integer.MAX_VALUE) {
                break;
            }
            fractions.add(new int[] {(int) next[0], (int) next[1]});
            older = old;
            old = next;
            top = bottom;
            bottom = division[1];
        }
        return fractions.subList(Math.max(0, fractions.size() - 2), fractions.size());
    }

    private int anyInt() {
        return random.nextInt() >> random.nextInt(32);
    }

    private void compareParts(int angle, int bits, int length) {
        double radians = 2 * Math.PI * angle / (1 << bits);
        if (Fixed.sin(angle, bits, length) != (int) Math.round(StrictMath.sin(radians) * length)
                || Fixed.cos(angle, bits, length) != (int) Math.round(StrictMath.cos(radians) * length)) {
            differences.add("sin or cos(" + angle + ", " + bits + ", " + length + ")");
        }
    }

    private void compareDirection(int x, int y, int bits) {
        int strict = (int) Math.round(StrictMath.atan2(y, x) * (1 << bits) / (2 * Math.PI)) & ((1 << bits) - 1);
        if (Fixed.angle(x, y, bits) != strict) {
            differences.add("angle(" + x + ", " + y + ", " + bits + ")");
        }
    }
}
