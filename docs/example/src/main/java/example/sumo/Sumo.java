package example.sumo;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;

/** The state, and the movement that server and clients share. Lengths are millimetres from the ring's centre. */
public final class Sumo implements Game {
    static final int BODY_RADIUS = 600;
    static final int TOP_SPEED = 14_000;
    private static final int WALK_SPEED = 5000;
    private static final int GRIP = 15_000;
    private static final int EDGE = 60_000;

    public static final Field WALK = Field.flag("walk");
    public static final Field HEADING = Field.angle("heading");
    public static final Kind INPUT = Kind.input(WALK, HEADING);
    public static final Action DASH = Action.named("dash");

    public static final Field VX = Field.of("vx", -TOP_SPEED, TOP_SPEED).linear();
    public static final Field VY = Field.of("vy", -TOP_SPEED, TOP_SPEED).linear();
    public static final Field X = Field.of("x", -EDGE, EDGE).movedBy(VX, 1);
    public static final Field Y = Field.of("y", -EDGE, EDGE).movedBy(VY, 1);
    public static final Field WINS = Field.score("wins");
    public static final Field FALLS = Field.score("falls");
    static final Field PUSHED_BY = Field.of("pushed_by", 0, EntityView.MAX_ID).serverOnly();
    static final Field TICKS_OUT = Field.of("ticks_out", 0, 1000).serverOnly();
    public static final Kind WRESTLER =
            Kind.entity("wrestler", Shape.circle(BODY_RADIUS), X, Y, VX, VY, WINS, FALLS, PUSHED_BY, TICKS_OUT);

    public static final Field LOSER = Field.of("loser", 0, EntityView.MAX_ID);
    public static final Kind RING_OUT = Kind.event("ring_out", LOSER);

    private final int tickRate;
    private final int ringRadius;
    private final int respawnTicks;
    private final Schema schema;

    Sumo(Setup setup) {
        tickRate = setup.tickRate();
        ringRadius = (int) (1000 * setup.config().decimal("ring_radius", 10, 3, 50));
        respawnTicks = setup.ticks(Duration.ofSeconds(1));
        schema = Schema.builder(WRESTLER, INPUT, TOP_SPEED / 1000.0)
                .action(DASH, Duration.ofMillis(1500))
                .event(RING_OUT)
                .scenery(new Scenery("ring", Shape.circle(ringRadius), 0, 0))
                .build();
    }

    int ringRadius() {
        return ringRadius;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity wrestler, Values input) {
        int speed = input.is(WALK) ? WALK_SPEED : 0;
        setVelocity(
                wrestler,
                Fixed.approach(wrestler.get(VX), Fixed.cos(input.get(HEADING), speed), GRIP / tickRate),
                Fixed.approach(wrestler.get(VY), Fixed.sin(input.get(HEADING), speed), GRIP / tickRate));
        wrestler.add(X, wrestler.get(VX) / tickRate);
        wrestler.add(Y, wrestler.get(VY) / tickRate);
    }

    /** A dash touches only the dasher, so it is predicted: it starts on the frame of the key press. */
    @Override
    public void perform(Entity wrestler, Action dash, Values input) {
        setVelocity(wrestler, Fixed.cos(input.get(HEADING), TOP_SPEED), Fixed.sin(input.get(HEADING), TOP_SPEED));
    }

    @Override
    public Rules rules(World world) {
        return new Referee(world, ringRadius, respawnTicks);
    }

    /** The keys for {@code backblast play}. */
    @Override
    public void hints(PlayHints hints) {
        hints.aim(HEADING).hold("W", WALK, 1).hold("Mouse2", WALK, 1);
        hints.trigger("Mouse1", DASH).trigger("Space", DASH);
    }

    static void setVelocity(Entity wrestler, int vx, int vy) {
        int speed = Math.max(TOP_SPEED, Fixed.length(vx, vy));
        wrestler.set(VX, Fixed.scale(vx, TOP_SPEED, speed));
        wrestler.set(VY, Fixed.scale(vy, TOP_SPEED, speed));
    }
}
