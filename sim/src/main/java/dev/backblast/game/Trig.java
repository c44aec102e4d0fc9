package dev.backblast.game;

/**
 * The whole numbers that rounding Java's strict sine, cosine and arc tangent gives, without those functions: a browser
 * has only its own, which differ. A short series settles nearly every call. Where it lands so near to a half that its
 * error could matter, {@link ExactTrig} decides.
 */
final class Trig {
    /** The Taylor series' coefficients, as far as a double can tell within an eighth of a turn. */
    private static final double[] SINE = new double[9];

    private static final double[] COSINE = new double[SINE.length];

    /** Of 0, 1/16, 2/16 and so on up to 1. */
    private static final double[] ARC_TANGENTS = new double[17];

    static {
        double factorial = 1;
        for (int i = 0; i < SINE.length; i++) {
            COSINE[i] = 1 / factorial;
            SINE[i] = COSINE[i] / (2 * i + 1);
            factorial *= -(2 * i + 1) * (2 * i + 2);
        }
        for (int i = 1; i < ARC_TANGENTS.length; i++) {
            ARC_TANGENTS[i] = ARC_TANGENTS[i - 1] + smallAtan(16.0 / (256 + i * (i - 1)));
        }
    }

    private Trig() {}

    /** {@code length} times the sine of an angle of so many bits, or times its cosine. */
    static int part(int angle, int bits, boolean cosine, int length) {
        double quarters = 4.0 * angle / (1 << bits);
        double whole = Math.floor(quarters + 0.5);
        double rest = (quarters - whole) * (Math.PI / 2);
        int quadrant = (int) (long) whole + (cosine ? 1 : 0);
        double size = (quadrant & 1) == 0 ? rest * series(SINE, rest) : series(COSINE, rest);
        double part = ((quadrant & 2) == 0 ? size : -size) * length;
        // The exact result starts from the angle in radians, whose rounding grows with it.
        double doubt = Math.abs((double) length) * (4 + Math.abs(quarters)) * 1e-15;
        return (int) Math.round(isNearAHalf(part, doubt) ? ExactTrig.part(angle, bits, cosine) * length : part);
    }

    /** The direction of a vector as an angle of so many bits, from minus to plus half a turn. */
    static int direction(int x, int y, int bits) {
        double across = Math.abs((double) x);
        double up = Math.abs((double) y);
        double radians = up > across ? Math.PI / 2 - atan(across / up) : y == 0 ? 0 : atan(up / across);
        radians = x < 0 ? Math.PI - radians : radians;
        double stepsPerRadian = (1 << bits) / (2 * Math.PI);
        double steps = (y < 0 ? -radians : radians) * stepsPerRadian;
        if (isNearAHalf(steps, Math.abs(stepsPerRadian) * 1e-13)) {
            steps = ExactTrig.direction(up / across, x < 0, y < 0) * (1 << bits) / (2 * Math.PI);
        }
        return (int) Math.round(steps);
    }

    /** Of a slope from 0 to 1, to within 1e-14. */
    static double atan(double slope) {
        int sixteenths = (int) (slope * 16 + 0.5);
        return ARC_TANGENTS[sixteenths] + smallAtan((16 * slope - sixteenths) / (16 + slope * sixteenths));
    }

    /** For slopes up to 1/16. */
    private static double smallAtan(double slope) {
        double s = slope * slope;
        return slope * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11))))));
    }

    private static double series(double[] coefficients, double radians) {
        double square = radians * radians;
        double sum = 0;
        for (int i = coefficients.length - 1; i >= 0; i--) {
            sum = sum * square + coefficients[i];
        }
        return sum;
    }

    private static boolean isNearAHalf(double value, double doubt) {
        return Math.abs(value - Math.floor(value) - 0.5) <= doubt;
    }
}
