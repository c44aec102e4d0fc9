package dev.backblast.game;

/** Fixed-point geometry that gives the same integers on every machine. */
public final class Fixed {
    /** The steps in a full turn. */
    public static final int TURN = 1024;

    static final int MAX_ANGLE_BITS = 16;

    private static final int TURN_BITS = 10;
    private static final int ONE = 1 << 16;
    private static final int[] SINES = new int[TURN];

    static {
        for (int angle = 0; angle < TURN; angle++) {
            SINES[angle] = sin(angle, TURN_BITS, ONE);
        }
    }

    private Fixed() {}

    /** The x part of a vector with the given direction and length. */
    public static int cos(int angle, int length) {
        return sin(angle + TURN / 4, length);
    }

    /** The y part of a vector with the given direction and length. */
    public static int sin(int angle, int length) {
        return scale(length, SINES[angle & (TURN - 1)], ONE);
    }

    /** The direction of a vector, from 0 to {@code TURN - 1}. */
    public static int angle(int x, int y) {
        return angle(x, y, TURN_BITS);
    }

    /** As {@link #cos(int, int)}, for an {@linkplain Field#angle(String, int) angle of so many bits}. */
    public static int cos(int angle, int bits, int length) {
        return Trig.part(angle, bits, true, length);
    }

    /** As {@link #sin(int, int)}, for an angle of so many bits. */
    public static int sin(int angle, int bits, int length) {
        return Trig.part(angle, bits, false, length);
    }

    /** The direction of a vector, as an angle of so many bits. */
    public static int angle(int x, int y, int bits) {
        return Trig.direction(x, y, bits) & ((1 << bits) - 1);
    }

    /** The length of a vector in three dimensions, rounded up. */
    public static int length(int x, int y, int z) {
        return (int) Math.ceil(Math.sqrt((double) x * x + (double) y * y + (double) z * z));
    }

    /** The length of a vector, rounded up. */
    public static int length(int x, int y) {
        return (int) Math.ceil(Math.sqrt((double) x * x + (double) y * y));
    }

    /** {@code value * numerator / denominator} without overflow, rounded toward zero. */
    public static int scale(int value, int numerator, int denominator) {
        return (int) ((long) value * numerator / denominator);
    }

    /** Moves a value toward a target by {@code step} at most. */
    public static int approach(int value, int target, int step) {
        return value + Math.max(-step, Math.min(step, target - value));
    }
}
