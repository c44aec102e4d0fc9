package dev.backblast.internal.web.jdk;

import com.southernstorm.noise.protocol.Noise;
import java.time.Duration;
import java.util.Random;
import javax.crypto.BadPaddingException;

/** Methods that TeaVM's class library lacks, or in which it departs from what Java specifies. */
public final class LibraryMends {
    private LibraryMends() {}

    /** Halves go up, and not away from zero. */
    @Replaces({Math.class, StrictMath.class})
    public static long round(double value) {
        double floor = Math.floor(value);
        return JavaArithmetic.toLong(value - floor >= 0.5 ? floor + 1 : floor);
    }

    @Replaces({Math.class, StrictMath.class})
    public static int round(float value) {
        return JavaArithmetic.toInt((double) round((double) value));
    }

    /** Halves go to the even neighbour, which is how a sum this large is rounded. */
    @Replaces({Math.class, StrictMath.class})
    public static double rint(double value) {
        double size = Math.abs(value);
        return size < 0x1p52 ? Math.signum(value) * ((size + 0x1p52) - 0x1p52) : value;
    }

    @Replaces({Math.class, StrictMath.class})
    public static double toRadians(double degrees) {
        return degrees * (Math.PI / 180);
    }

    @Replaces({Math.class, StrictMath.class})
    public static double toDegrees(double radians) {
        return radians * (180 / Math.PI);
    }

    /** A seeded generator gives the numbers that its specification promises. */
    @Replaces(Random.class)
    public static int nextInt(Random random, int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        while (true) {
            int bits = random.nextInt() >>> 1;
            if (Integer.bitCount(bound) == 1) {
                return (int) (((long) bound * bits) >> 31);
            } else if (bits - bits % bound + (bound - 1) >= 0) {
                return bits % bound;
            }
        }
    }

    @Replaces(Random.class)
    public static boolean nextBoolean(Random random) {
        return random.nextInt() < 0;
    }

    @Replaces(Duration.class)
    @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // That is the method which is missing.
    public static long toSeconds(Duration duration) {
        return duration.getSeconds();
    }

    /** The library's own looks for a subclass by reflection. */
    @Replaces(Noise.class)
    public static void throwBadTagException() throws BadPaddingException {
        throw new BadPaddingException();
    }
}
