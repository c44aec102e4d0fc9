package example.shooter;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Shape;

/** A door that rises. Its fields say when, so a client knows where it will be on the tick that it predicts. */
public final class Door {
    private static final int WIDTH = 400;
    private static final int DEPTH = 3000;
    private static final int RISE_PER_TICK = 50;

    public static final Field OPENS_AT = Field.tick("opens_at");
    public static final Field Z = Field.of("z", 0, Level.WALL_HEIGHT).linear();
    public static final Kind KIND = Kind.entity3d(
            "door",
            Shape.box(WIDTH, DEPTH),
            Field.of("x", -Level.EAST, Level.EAST).linear(),
            Field.of("y", -Level.NORTH, Level.NORTH).linear(),
            Z,
            OPENS_AT);

    private Door() {}

    static int lift(EntityView door, long tick) {
        return Z.confine((long) door.ticksSince(OPENS_AT, tick) * RISE_PER_TICK);
    }

    static Box panel(EntityView door, long tick) {
        return Box.standing(new Point(door.x(), door.y(), lift(door, tick)), WIDTH, DEPTH, Level.WALL_HEIGHT);
    }
}
