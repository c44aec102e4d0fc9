package dev.backblast.internal.web.jdk;

import org.teavm.jso.JSBody;

/** What Java's operators do where JavaScript's differ. The compiler puts calls of these in their place. */
public final class JavaArithmetic {
    private JavaArithmetic() {}

    /** JavaScript computes only with doubles. Rounding each sum, product or quotient afterwards gives the float's. */
    @JSBody(params = "wide", script = "return Math.fround(wide);")
    public static native float narrow(float wide);

    /** A cast stops at the ends of its range, where JavaScript's wraps around. */
    public static int toInt(double value) {
        return value >= Integer.MAX_VALUE
                ? Integer.MAX_VALUE
                : value <= Integer.MIN_VALUE ? Integer.MIN_VALUE : (int) value;
    }

    public static long toLong(double value) {
        if (value > -0x1p63 && value < 0x1p63) {
            return (long) value;
        }
        return value > 0 ? Long.MAX_VALUE : value < 0 ? Long.MIN_VALUE : 0;
    }

    /** Rounding to a double first could land on a tie, so the bits that a double would lose are kept as one. */
    public static float toFloat(long value) {
        boolean fits = value > -(1L << 53) && value < 1L << 53;
        return narrow((float) (fits || (value & 0x7FF) == 0 ? value : (value & ~0x7FFL) | 0x800));
    }

    public static int divisor(int value) {
        if (value == 0) {
            throw new ArithmeticException("/ by zero");
        }
        return value;
    }

    public static long divisor(long value) {
        if (value == 0) {
            throw new ArithmeticException("/ by zero");
        }
        return value;
    }
}
