package example.football;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import java.util.List;

/** A footballer, and how it runs. Every client predicts all six, so that the ball meets them where they are drawn. */
public final class Player {
    static final int RADIUS = 500;
    static final int RUN_SPEED = 6000;
    private static final int GRIP = 14_000;

    /** There is always room for the ball between a player and the boards. */
    private static final int MARGIN = RADIUS + 2 * Ball.RADIUS;

    public static final Field EAST = Field.of("east", -1, 1);
    public static final Field NORTH = Field.of("north", -1, 1);
    public static final Field AIM = Field.angle("aim");
    public static final Kind INPUT = Kind.input(EAST, NORTH, AIM);
    public static final Action KICK = Action.named("kick");

    public static final Field VX = Field.of("vx", -RUN_SPEED, RUN_SPEED).linear();
    public static final Field VY = Field.of("vy", -RUN_SPEED, RUN_SPEED).linear();
    public static final Field X =
            Field.of("x", MARGIN - Pitch.END, Pitch.END - MARGIN).movedBy(VX, 1);
    public static final Field Y =
            Field.of("y", MARGIN - Pitch.SIDE, Pitch.SIDE - MARGIN).movedBy(VY, 1);
    public static final Field TEAM = Field.of("team", 0, 1);
    public static final Field GOALS = Field.score("goals");

    /** For so many more ticks, its foot meets a ball that is within reach. */
    static final Field SWING = Field.of("swing", 0, 63);

    public static final Kind KIND = Kind.entity("player", Shape.circle(RADIUS), X, Y, VX, VY, TEAM, GOALS, SWING);

    private Player() {}

    /** The way along x in which a team attacks. */
    static int attack(EntityView player) {
        return player.get(TEAM) == 0 ? 1 : -1;
    }

    static void run(Entity player, Values input, List<EntityView> others, int tickRate) {
        int heading = Fixed.angle(input.get(EAST), input.get(NORTH));
        int speed = input.is(EAST) || input.is(NORTH) ? RUN_SPEED : 0;
        int wantedX = Fixed.cos(heading, speed);
        int wantedY = Fixed.sin(heading, speed);
        for (EntityView other : others) {
            if (Football.distance(player, other) < 2 * RADIUS) { // Two who meet shoulder each other away.
                wantedX = Fixed.cos(Football.bearing(other, player), RUN_SPEED / 2);
                wantedY = Fixed.sin(Football.bearing(other, player), RUN_SPEED / 2);
            }
        }
        stride(player, X, VX, wantedX, tickRate);
        stride(player, Y, VY, wantedY, tickRate);
        player.add(SWING, -1);
    }

    private static void stride(Entity player, Field place, Field velocity, int wanted, int tickRate) {
        int before = player.get(place);
        int speed = Fixed.approach(player.get(velocity), wanted, GRIP / tickRate);
        player.add(place, speed / tickRate);
        player.set(velocity, player.get(place) == before + speed / tickRate ? speed : 0);
    }
}
