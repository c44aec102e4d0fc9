package dev.backblast.arena;

import dev.backblast.game.Scenery;
import dev.backblast.game.Shape;

/** An upright rectangle, in millimetres. */
record Box(int left, int bottom, int right, int top) {
    /** What a sweep returns when it touches nothing. */
    static final double MISS = Double.POSITIVE_INFINITY;

    /** Whether a point is strictly inside. */
    boolean contains(int x, int y) {
        return x > left && x < right && y > bottom && y < top;
    }

    /** The places where a player's centre would put its body inside this box. */
    Box grownByPlayer() {
        return new Box(
                left - Arena.HALF_WIDTH, bottom - Arena.HALF_HEIGHT, right + Arena.HALF_WIDTH, top + Arena.HALF_HEIGHT);
    }

    Scenery toScenery(String style) {
        return new Scenery(style, Shape.box(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2);
    }

    /**
     * How far along a segment it first touches a rectangle, from 0 to 1, or {@link #MISS}. Testing the whole segment
     * is what keeps a rocket from tunnelling.
     */
    static double sweep(int x, int y, int dx, int dy, int left, int bottom, int right, int top) {
        if (Math.max(x, x + dx) < left
                || Math.min(x, x + dx) > right
                || Math.max(y, y + dy) < bottom
                || Math.min(y, y + dy) > top) {
            return MISS;
        }
        double enter = Math.max(0, Math.max(crossing(x, dx, left, right, 0), crossing(y, dy, bottom, top, 0)));
        double exit = Math.min(crossing(x, dx, right, left, 1), crossing(y, dy, top, bottom, 1));
        return enter <= exit ? enter : MISS;
    }

    private static double crossing(int from, int delta, int whenRising, int whenFalling, double whenStill) {
        return delta == 0 ? whenStill : (double) ((delta > 0 ? whenRising : whenFalling) - from) / delta;
    }
}
