package example.shooter;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.MutableValues;

/** A place or a vector. Axes 0, 1 and 2 are x, y and z. */
record Point(int x, int y, int z) {
    static Point of(EntityView entity) {
        return new Point(entity.x(), entity.y(), entity.z());
    }

    int on(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    Point plus(Point other) {
        return new Point(x + other.x, y + other.y, z + other.z);
    }

    Point minus(Point other) {
        return new Point(x - other.x, y - other.y, z - other.z);
    }

    Point scaled(int numerator, int denominator) {
        return new Point(
                Fixed.scale(x, numerator, denominator),
                Fixed.scale(y, numerator, denominator),
                Fixed.scale(z, numerator, denominator));
    }

    int distanceTo(Point other) {
        return Fixed.length(x - other.x, y - other.y, z - other.z);
    }

    /** Writes this into three fields. */
    void store(MutableValues values, Field forX, Field forY, Field forZ) {
        values.set(forX, forX.confine(x));
        values.set(forY, forY.confine(y));
        values.set(forZ, forZ.confine(z));
    }
}
