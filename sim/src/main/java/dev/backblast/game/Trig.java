package dev.backblast.game;

/**
 * The whole numbers that rounding Java's strict sine, cosine and arc tangent gives, without those functions: a browser
 * has only its own, which may differ in their last bits. The platform's functions settle nearly every call. Where one
 * lands so near to a half that its error could matter, {@link ExactTrig} decides.
 */
final class Trig {
    /** The error that a platform's function is allowed. It is over forty times the last bit of a sine. */
    private static final double DOUBT = 1e-14;

    private Trig() {}

    /** {@code length} times the sine of an angle of so many bits, or times its cosine. */
    static int part(int angle, int bits, boolean cosine, int length) {
        double radians = 2 * Math.PI * angle / (1 << bits);
        double part = (cosine ? Math.cos(radians) : Math.sin(radians)) * length;
        // A platform may take the whole turns off an angle with an error that grows with it.
        double doubt = Math.abs((double) length) * (1 + Math.abs(radians)) * DOUBT;
        return (int) Math.round(isNearAHalf(part, doubt) ? ExactTrig.part(angle, bits, cosine) * length : part);
    }

    /** The direction of a vector as an angle of so many bits, from minus to plus half a turn. */
    static int direction(int x, int y, int bits) {
        double stepsPerRadian = (1 << bits) / (2 * Math.PI);
        double steps = Math.atan2(y, x) * stepsPerRadian;
        if (isNearAHalf(steps, Math.abs(stepsPerRadian) * Math.PI * DOUBT)) {
            steps = ExactTrig.direction(Math.abs((double) y / x), x < 0, y < 0) * (1 << bits) / (2 * Math.PI);
        }
        return (int) Math.round(steps);
    }

    private static boolean isNearAHalf(double value, double doubt) {
        return Math.abs(value - Math.floor(value) - 0.5) <= doubt;
    }
}
