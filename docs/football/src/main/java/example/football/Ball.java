package example.football;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Shape;
import java.util.List;

/** The ball, and how it rolls. Server and clients run the same code, so it answers a touch on the same frame. */
public final class Ball {
    static final int RADIUS = 300;
    static final int TOUCH = Player.RADIUS + RADIUS;
    static final int REACH = TOUCH + 500;
    private static final int KICK_SPEED = 15_000;
    private static final int FRICTION = 4000;

    public static final Field VX = Field.of("vx", -KICK_SPEED, KICK_SPEED).linear();
    public static final Field VY = Field.of("vy", -KICK_SPEED, KICK_SPEED).linear();
    public static final Field X =
            Field.of("x", -Pitch.END - Pitch.NET, Pitch.END + Pitch.NET).movedBy(VX, 1);
    public static final Field Y = Field.of("y", -Pitch.SIDE, Pitch.SIDE).movedBy(VY, 1);
    static final Field TOUCHED_BY = Field.of("touched_by", 0, EntityView.MAX_ID);
    public static final Kind KIND = Kind.entity("ball", Shape.circle(RADIUS), X, Y, VX, VY, TOUCHED_BY);

    private Ball() {}

    static void roll(Entity ball, List<EntityView> players, int tickRate) {
        int speed = Math.max(1, Fixed.length(ball.get(VX), ball.get(VY)));
        int slowed = Fixed.approach(Math.min(speed, KICK_SPEED), 0, FRICTION / tickRate);
        ball.set(VX, Fixed.scale(ball.get(VX), slowed, speed));
        ball.set(VY, Fixed.scale(ball.get(VY), slowed, speed));
        ball.add(X, ball.get(VX) / tickRate);
        ball.add(Y, ball.get(VY) / tickRate);
        players.forEach(player -> meet(ball, player));

        if (Math.abs(ball.y()) > Pitch.POST) {
            rebound(ball, X, VX, Pitch.END - RADIUS);
        } else if (Math.abs(ball.x()) > Pitch.END + RADIUS) {
            ball.kill(); // It rests in the net. Whether that is a goal is for the referee to say.
        }
        rebound(ball, Y, VY, Pitch.SIDE - RADIUS);
    }

    private static void meet(Entity ball, EntityView player) {
        int distance = Football.distance(player, ball);
        if (distance < REACH && player.is(Player.SWING)) {
            ball.set(VX, Fixed.cos(player.get(Player.AIM), KICK_SPEED));
            ball.set(VY, Fixed.sin(player.get(Player.AIM), KICK_SPEED));
            ball.set(TOUCHED_BY, player.id());
        }
        if (distance < TOUCH) {
            int away = Football.bearing(player, ball);
            int closing = Fixed.cos(away, player.get(Player.VX) - ball.get(VX))
                    + Fixed.sin(away, player.get(Player.VY) - ball.get(VY));
            int bounce = Math.max(0, closing) * 5 / 4;
            ball.add(X, Fixed.cos(away, TOUCH - distance));
            ball.add(Y, Fixed.sin(away, TOUCH - distance));
            ball.add(VX, Fixed.cos(away, bounce));
            ball.add(VY, Fixed.sin(away, bounce));
            ball.set(TOUCHED_BY, player.id());
        }
    }

    private static void rebound(Entity ball, Field place, Field velocity, int limit) {
        int side = Integer.signum(ball.get(place));
        if (side * ball.get(place) > limit) {
            ball.set(place, side * limit);
            ball.set(velocity, -side * Math.abs(ball.get(velocity)) * 3 / 4);
        }
    }
}
