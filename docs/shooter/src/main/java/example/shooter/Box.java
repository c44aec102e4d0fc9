package example.shooter;

import dev.backblast.game.Scenery;
import dev.backblast.game.Shape;

/** A solid whose sides follow the axes. */
record Box(Point low, Point high) {
    static Box standing(Point foot, int width, int depth, int height) {
        return new Box(
                foot.plus(new Point(-width / 2, -depth / 2, 0)), foot.plus(new Point(width / 2, depth / 2, height)));
    }

    /** How much of a step along an axis this can take before it meets another. Boxes that overlap can only part. */
    int clip(int axis, int step, Box other) {
        if (!overlaps(other, (axis + 1) % 3) || !overlaps(other, (axis + 2) % 3)) {
            return step;
        }
        return other.middle(axis) > middle(axis)
                ? Math.min(step, Math.max(0, other.low.on(axis) - high.on(axis)))
                : Math.max(step, Math.min(0, other.high.on(axis) - low.on(axis)));
    }

    /** Whether the line between two points passes through this. */
    boolean cuts(Point from, Point to) {
        double enters = 0;
        double leaves = 1;
        for (int axis = 0; axis < 3; axis++) {
            double length = to.on(axis) - from.on(axis);
            double atLow = (low.on(axis) - from.on(axis)) / length;
            double atHigh = (high.on(axis) - from.on(axis)) / length;
            enters = Math.max(enters, Math.min(atLow, atHigh));
            leaves = Math.min(leaves, Math.max(atLow, atHigh));
        }
        return enters < leaves;
    }

    Scenery asScenery(String style) {
        return new Scenery(style, Shape.box(high.x() - low.x(), high.y() - low.y()), middle(0), middle(1));
    }

    private int middle(int axis) {
        return (low.on(axis) + high.on(axis)) / 2;
    }

    private boolean overlaps(Box other, int axis) {
        return low.on(axis) < other.high.on(axis) && other.low.on(axis) < high.on(axis);
    }
}
