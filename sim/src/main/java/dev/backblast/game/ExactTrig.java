package dev.backblast.game;

import java.math.BigInteger;

/**
 * Sines and arc tangents that round as Java's strict ones do, for the rare call that {@link Trig} cannot settle. They are
 * worked out in integers with 160 binary places, and {@link TrigQuirks} says where Java is a last bit off.
 */
final class ExactTrig {
    private static final int PLACES = 160;
    private static final BigInteger ONE = BigInteger.ONE.shiftLeft(PLACES);
    private static final BigInteger PI = new BigInteger("3243f6a8885a308d313198a2e03707344a4093822", 16);

    /** What {@link Math#PI} falls short by. */
    private static final double PI_REST = nearest(PI.subtract(exactly(Math.PI)));

    /** An arc tangent is a small angle from that of one of these slopes, or from a right angle beyond the last limit. */
    private static final double[] SLOPES = {0, 0.5, 1, 1.5};

    private static final double[] LIMITS = {7 / 16.0, 11 / 16.0, 19 / 16.0, 39 / 16.0};

    private static final BigInteger[] ANGLES = {atan(0), atan(0.5), atan(1), atan(1.5), PI.shiftRight(1)};

    private ExactTrig() {}

    /** The sine or the cosine of an angle of so many bits. */
    static double part(int angle, int bits, boolean cosine) {
        double steps = Math.abs((double) angle / (1 << bits)) * TrigQuirks.STEPS;
        boolean quirk = steps < TrigQuirks.STEPS && steps == (int) steps && TrigQuirks.roundsAway((int) steps, cosine);
        return wave(2 * Math.PI * angle / (1 << bits), cosine, quirk);
    }

    /** The double nearest to the true value, or else the nearest on its other side. */
    static double wave(double radians, boolean cosine, boolean otherSide) {
        BigInteger value = series(exactly(radians).remainder(PI.shiftLeft(1)), cosine);
        double nearest = nearest(value);
        return otherSide ? moved(nearest, value.abs().compareTo(exactly(nearest).abs())) : nearest;
    }

    /** The direction in radians of a vector that lies on the border between two angles. */
    static double direction(double slope, boolean left, boolean down) {
        int border = (int) Math.round(Math.atan(slope) / Math.PI * TrigQuirks.STEPS);
        return plainDirection(moved(slope, TrigQuirks.slopeShift(border, left, down)), left, down);
    }

    /** Rounds at the same few steps as Java's strict arc tangent, which leaves a fourteenth as many quirks. */
    static double plainDirection(double slope, boolean left, boolean down) {
        int range = 0;
        while (range < LIMITS.length && slope >= LIMITS[range]) {
            range++;
        }
        double rest = range == SLOPES.length ? -1 / slope : (slope - SLOPES[range]) / (1 + SLOPES[range] * slope);
        double base = nearest(ANGLES[range]);
        double radians = base + nearest(ANGLES[range].subtract(exactly(base)).add(atan(rest)));
        radians = left ? Math.PI - (radians - PI_REST) : radians;
        return down ? -radians : radians;
    }

    /** So many doubles farther from zero. */
    static double moved(double value, long doubles) {
        return Double.longBitsToDouble(Double.doubleToLongBits(value) + doubles);
    }

    /** One step of Newton's method, which here triples the places that the platform's guess has right. */
    private static BigInteger atan(double slope) {
        BigInteger guess = exactly(Math.atan(slope));
        BigInteger sin = series(guess, false);
        BigInteger cos = series(guess, true);
        BigInteger tan = exactly(slope);
        return guess.add(times(tan, cos).subtract(sin).shiftLeft(PLACES).divide(cos.add(times(tan, sin))));
    }

    private static BigInteger series(BigInteger radians, boolean cosine) {
        BigInteger square = times(radians, radians);
        BigInteger term = cosine ? ONE : radians;
        BigInteger sum = term;
        for (long power = cosine ? 2 : 3; term.signum() != 0; power += 2) {
            term = times(term, square).divide(BigInteger.valueOf((1 - power) * power));
            sum = sum.add(term);
        }
        return sum;
    }

    private static BigInteger times(BigInteger a, BigInteger b) {
        return a.multiply(b).shiftRight(PLACES);
    }

    private static BigInteger exactly(double value) {
        long bits = Double.doubleToLongBits(Math.abs(value));
        long digits = (bits & ((1L << 52) - 1)) | (1L << 52);
        BigInteger size = BigInteger.valueOf(digits).shiftLeft(PLACES + (int) (bits >> 52) - 1075);
        return value < 0 ? size.negate() : size;
    }

    private static double nearest(BigInteger value) {
        int dropped = value.abs().bitLength() - 53;
        long digits = (value.abs().shiftRight(dropped - 1).longValue() + 1) >> 1;
        return (double) (value.signum() * digits) * Double.longBitsToDouble((1023L + dropped - PLACES) << 52);
    }
}
