package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import java.util.List;

/** A thrown grenade. Its thrower predicts it, and so sees it leave the hand at once. */
public final class Grenade {
    private static final int SPEED = 14_000;
    private static final int FUSE_SECONDS = 2;

    public static final Field VX = Field.of("vx", -Level.FASTEST, Level.FASTEST);
    public static final Field VY = Field.of("vy", -Level.FASTEST, Level.FASTEST);
    public static final Field VZ = Field.of("vz", -Level.FASTEST, Level.FASTEST);
    public static final Field X = Field.of("x", -Level.EAST, Level.EAST).movedBy(VX, 1);
    public static final Field Y = Field.of("y", -Level.NORTH, Level.NORTH).movedBy(VY, 1);
    public static final Field Z = Field.of("z", 1, Level.SKY).movedBy(VZ, 1);
    static final Field FUSE = Field.of("fuse", 0, 1000).alliesOnly();
    public static final Kind KIND = Kind.entity3d("grenade", Shape.circle(100), X, Y, Z, VX, VY, VZ, FUSE);

    private Grenade() {}

    static void launch(Entity grenade, EntityView thrower, Values input, int tickRate) {
        Soldier.eye(thrower).store(grenade, X, Y, Z);
        Input.ahead(input, SPEED).store(grenade, VX, VY, VZ);
        grenade.set(FUSE, FUSE_SECONDS * tickRate);
    }

    /** Flies for one tick. It comes back from what it hits at a quarter of its speed, and dies when its fuse has burnt. */
    static void fly(Entity grenade, List<Box> solids, int tickRate) {
        grenade.add(FUSE, -1);
        grenade.add(VZ, -Level.GRAVITY / tickRate);
        Point velocity = new Point(grenade.get(VX), grenade.get(VY), grenade.get(VZ));
        Point next = Point.of(grenade).plus(velocity.scaled(1, tickRate));
        if (Level.isClear(solids, Point.of(grenade), next)) {
            next.store(grenade, X, Y, Z);
        } else {
            velocity.scaled(-1, 4).store(grenade, VX, VY, VZ);
        }
        if (!grenade.is(FUSE)) {
            grenade.kill();
        }
    }
}
