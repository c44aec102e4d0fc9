package example.shooter;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Shape;

/** A player's state, and who is told each part of it. Its position is that of its feet. */
public final class Soldier {
    static final int RADIUS = 300;
    static final int HEIGHT = 1800;
    static final int FULL_HEALTH = 100;
    static final int MAGAZINE = 30;

    public static final Field VX = Field.of("vx", -Level.FASTEST, Level.FASTEST).linear();
    public static final Field VY = Field.of("vy", -Level.FASTEST, Level.FASTEST).linear();
    public static final Field VZ = Field.of("vz", -Level.FASTEST, Level.FASTEST).linear();
    public static final Field X = Field.of("x", -Level.EAST, Level.EAST).movedBy(VX, 1);
    public static final Field Y = Field.of("y", -Level.NORTH, Level.NORTH).movedBy(VY, 1);
    public static final Field Z = Field.of("z", 0, Level.SKY).movedBy(VZ, 1);
    public static final Field TEAM = Field.of("team", 0, 1);
    public static final Field KILLS = Field.score("kills");
    public static final Field HEALTH = Field.of("health", 0, FULL_HEALTH).alliesOnly();
    public static final Field ARMOUR = Field.flag("armour").alliesOnly();
    public static final Field SNIPING = Field.flag("sniping");
    public static final Field AMMO = Field.of("ammo", 0, MAGAZINE).ownerOnly();
    public static final Field RELOADING = Field.of("reloading", 0, 1000).ownerOnly();
    public static final Field GRENADES = Field.flag("grenades").ownerOnly();
    public static final Field MONEY = Field.of("money", 0, 9000).initially(800).ownerOnly();
    public static final Kind KIND = Kind.entity3d(
            "soldier",
            Shape.circle(RADIUS),
            X,
            Y,
            Z,
            VX,
            VY,
            VZ,
            TEAM,
            KILLS,
            HEALTH,
            ARMOUR,
            SNIPING,
            AMMO,
            RELOADING,
            GRENADES,
            MONEY);

    private Soldier() {}

    static Box body(EntityView soldier) {
        return Box.standing(Point.of(soldier), 2 * RADIUS, 2 * RADIUS, HEIGHT);
    }

    static Point eye(EntityView soldier) {
        return Point.of(soldier).plus(new Point(0, 0, 1600));
    }

    static boolean isTarget(EntityView soldier, EntityView other) {
        return other.alive() && other.get(TEAM) != soldier.get(TEAM);
    }
}
