package example.shooter;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Values;

/** What a player sends on each tick, and the actions that it may trigger. */
public final class Input {
    /** One step of aim is 4 mm at 40 m. */
    public static final int AIM_BITS = 16;

    private static final int STEEPEST = 16_000;

    public static final Field FORWARD = Field.of("forward", -1, 1);
    public static final Field LEFT = Field.of("left", -1, 1);
    public static final Field JUMP = Field.flag("jump");
    public static final Field YAW = Field.angle("yaw", AIM_BITS);
    public static final Field PITCH = Field.of("pitch", -STEEPEST, STEEPEST).sticky();
    public static final Kind KIND = Kind.input(FORWARD, LEFT, JUMP, YAW, PITCH);

    public static final Action FIRE = Action.named("fire");
    public static final Action RELOAD = Action.named("reload");
    public static final Action THROW = Action.named("throw");
    public static final Action SWAP = Action.named("swap");

    private Input() {}

    /** Puts the crosshair on a point. */
    static void aim(MutableValues input, Point eye, Point target) {
        Point line = target.minus(eye);
        input.set(YAW, Fixed.angle(line.x(), line.y(), AIM_BITS));
        short upOrDown = (short) Fixed.angle(Fixed.length(line.x(), line.y()), line.z(), AIM_BITS);
        input.set(PITCH, PITCH.confine(upOrDown));
    }

    /** The vector of a given length that points at the crosshair. */
    static Point ahead(Values input, int length) {
        int level = Fixed.cos(input.get(PITCH), AIM_BITS, length);
        return new Point(
                Fixed.cos(input.get(YAW), AIM_BITS, level),
                Fixed.sin(input.get(YAW), AIM_BITS, level),
                Fixed.sin(input.get(PITCH), AIM_BITS, length));
    }
}
