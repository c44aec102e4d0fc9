package example.quirks;

import dev.backblast.game.Fixed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.teavm.jso.JSExport;

/** What a game's {@code move} might compute, on awkward numbers and on random ones. Each line is a sum's name and a hash of its results. */
public final class Sums {
    private static final double[] AWKWARD_REALS = {
        0.0,
        -0.0,
        0.1,
        0.5,
        -0.5,
        1.5,
        -1.5,
        2.5,
        -2.5,
        0.49999999999999994,
        16_777_217,
        3e9,
        -3e9,
        0x1p52 + 1,
        1e19,
        -1e19,
        1e39,
        1e-46,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };
    private static final long[] AWKWARD_WHOLES = {
        0,
        1,
        -1,
        2,
        7,
        -7,
        31,
        32,
        33,
        65,
        1 << 17,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        (1L << 60) + (1L << 36) + 1,
        -(1L << 60) - (1L << 36) - 1,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private final List<Double> reals = new ArrayList<>();
    private final List<Long> wholes = new ArrayList<>();
    private final StringBuilder lines = new StringBuilder();

    private Sums() {
        Random random = new Random(1);
        for (double real : AWKWARD_REALS) {
            reals.add(real);
            reals.add((random.nextDouble() - 0.5) * 2000);
        }
        for (long whole : AWKWARD_WHOLES) {
            wholes.add(whole);
            wholes.add(random.nextLong() >> (whole & 63));
        }
    }

    @JSExport
    public static String all() {
        Sums sums = new Sums();
        sums.floatsAndCasts();
        sums.mathOfReals();
        sums.wholeNumbers();
        sums.libraries();
        return sums.lines.toString();
    }

    private void floatsAndCasts() {
        real("float +", (a, b) -> (float) a + (float) b);
        real("float -", (a, b) -> (float) a - (float) b);
        real("float *", (a, b) -> (float) a * (float) b * 0.1f);
        real("float /", (a, b) -> (float) a / (float) b);
        real("float %", (a, b) -> (float) a % (float) b);
        real("double", (a, b) -> (a * b + a / b - a) % b);
        real("compare", (a, b) -> (a < b ? 1 : 0) + (a >= b ? 2 : 0) + (a == b ? 4 : 0) + (!(a > b) ? 8 : 0));
        real("Double.compare", (a, b) -> Integer.signum(Double.compare(a, b)));
        real("to int", (a, b) -> (int) a);
        real("float to int", (a, b) -> (int) (float) a);
        real("to short", (a, b) -> (short) a);
        real("boxed to int", (a, b) -> Double.valueOf(a).intValue());
        real("to long", (a, b) -> (double) ((long) a % 1_000_003));
        whole("int to float", (a, b) -> Float.floatToIntBits((float) (int) a));
        whole("long to float", (a, b) -> Float.floatToIntBits((float) a));
        whole("long to double", (a, b) -> Double.doubleToLongBits((double) a));
    }

    private void mathOfReals() {
        real("round", (a, b) -> (double) (Math.round(a) % 1_000_003));
        real("round a float", (a, b) -> Math.round((float) a));
        real("strict round", (a, b) -> (double) (StrictMath.round(a) % 1_000_003));
        real("rint", (a, b) -> Math.rint(a));
        real("floor", (a, b) -> Math.floor(a));
        real("ceil", (a, b) -> Math.ceil(a));
        real("sqrt", (a, b) -> Math.sqrt(a));
        real("abs", (a, b) -> Math.abs(a));
        real("signum", (a, b) -> Math.signum(a));
        real("copySign", (a, b) -> Double.isNaN(b) ? 0 : Math.copySign(a, b));
        real("copySign of floats", (a, b) -> Double.isNaN(b) ? 0 : Math.copySign((float) a, (float) b));
        real("min", Math::min);
        real("max", Math::max);
        real("max of floats", (a, b) -> Math.max((float) a, (float) b));
        real("toRadians", (a, b) -> Math.toRadians(a));
        real("toDegrees", (a, b) -> Math.toDegrees(a));
    }

    private void wholeNumbers() {
        whole("int + - *", (a, b) -> Long.valueOf(((int) a + (int) b) * (int) a - (int) b * 200_000));
        whole("int /", (a, b) -> (int) a / (int) b);
        whole("int %", (a, b) -> (int) a % (int) b);
        whole("int negated", (a, b) -> Double.doubleToLongBits(-(int) a));
        whole("int shifts", (a, b) -> ((int) a << (int) b) ^ ((int) a >> (int) b) ^ ((int) a >>> (int) b));
        whole("narrowing", (a, b) -> (byte) a + (short) a + (char) b);
        whole("long + - *", (a, b) -> (a + b) * a - b);
        whole("long /", (a, b) -> a / b);
        whole("long %", (a, b) -> a % b);
        whole("long shifts", (a, b) -> (a << b) ^ (a >> b) ^ (a >>> b));
        whole("floorDiv", Math::floorDiv);
        whole("floorMod", (a, b) -> Math.floorMod((int) a, (int) b));
        whole("multiplyExact", (a, b) -> Math.multiplyExact((int) a, (int) b));
        whole("abs of wholes", (a, b) -> Math.abs(a) + Math.abs((int) b));
        whole("bits", (a, b) -> Long.numberOfLeadingZeros(a) + 64 * Long.bitCount(b) + Integer.highestOneBit((int) a));
        whole(
                "signum of wholes",
                (a, b) -> Long.signum(a) + 3 * Integer.signum((int) b) + 9 * Integer.signum(Long.compare(a, b)));
        whole("hashCode", (a, b) -> Long.hashCode(a) + Long.toString(b).hashCode());
        whole("a bad index", (a, b) -> AWKWARD_WHOLES[(int) a]);
    }

    private void libraries() {
        whole("Fixed.sin", (a, b) -> Fixed.sin((int) a, (int) b));
        whole("Fixed.cos of 16 bits", (a, b) -> Fixed.cos((int) a, 16, (int) b));
        whole("Fixed.angle", (a, b) -> Fixed.angle((int) a, (int) b, 16));
        whole("Fixed.length", (a, b) -> Fixed.length((int) a, (int) b));
        whole("nextInt below", (a, b) -> new Random(a).nextInt((int) b));
        whole("nextBoolean", (a, b) -> new Random(a + b).nextBoolean() ? 1 : 0);
        whole("nextFloat", (a, b) -> Float.floatToIntBits(new Random(a + b).nextFloat()));
        whole(
                "Duration",
                (a, b) -> Duration.ofNanos(a).toSeconds()
                        + Duration.ofMillis(b % 1_000_000).dividedBy(7).toNanos());
        whole("an empty copy", (a, b) -> Map.copyOf(new HashMap<Long, Long>()).getOrDefault(a, b));
        whole("an empty set", (a, b) -> Set.copyOf(new ArrayList<Long>()).contains(a) ? 1 : 0);
        whole("a full copy", (a, b) -> Map.copyOf(new HashMap<>(Map.of(a, b))).getOrDefault(b, a));
        whole(
                "a stable sort",
                (a, b) -> wholes.stream()
                        .sorted(Comparator.comparing(each -> each & a & 3))
                        .toList()
                        .get((int) (b & 15)));
    }

    private void real(String name, DoubleBinaryOperator sum) {
        long hash = 0;
        for (double a : reals) {
            for (double b : reals) {
                hash = mix(hash, Double.doubleToLongBits(sum.applyAsDouble(a, b)));
            }
        }
        lines.append(name).append(' ').append(hash).append('\n');
    }

    private void whole(String name, LongBinaryOperator sum) {
        long hash = 0;
        for (long a : wholes) {
            for (long b : wholes) {
                try {
                    hash = mix(hash, sum.applyAsLong(a, b));
                } catch (ArithmeticException | IllegalArgumentException | IndexOutOfBoundsException refused) {
                    hash = mix(hash, 12_345);
                }
            }
        }
        lines.append(name).append(' ').append(hash).append('\n');
    }

    private static long mix(long hash, long value) {
        return Long.rotateLeft(hash ^ value, 23) * 0x9E37_79B9_7F4A_7C15L + 1;
    }
}
