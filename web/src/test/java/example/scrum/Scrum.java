package example.scrum;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.List;

/** Ten predicted players among fifty predicted balls. With {@code clash}, balls meet each other too. */
public final class Scrum implements GameFactory {
    private static final int EDGE = 12_000;
    private static final int FASTEST = 10_000;

    public static final Field HEADING = Field.angle("heading");
    private static final Kind INPUT = Kind.input(HEADING);
    private static final Field RUN_X = Field.of("vx", -FASTEST, FASTEST).linear();
    private static final Field RUN_Y = Field.of("vy", -FASTEST, FASTEST).linear();
    private static final Kind PLAYER = body("player", 500, RUN_X, RUN_Y);
    private static final Field VX = Field.of("vx", -FASTEST, FASTEST).linear();
    private static final Field VY = Field.of("vy", -FASTEST, FASTEST).linear();
    public static final Kind BALL = body("ball", 300, VX, VY);

    @Override
    public String name() {
        return "scrum";
    }

    @Override
    public Game create(Setup setup) {
        Schema schema = Schema.builder(PLAYER, INPUT, 7)
                .predicted(PLAYER)
                .entity(BALL)
                .predicted(BALL)
                .build();
        return new Play(schema, setup.tickRate(), setup.config().flag("clash", false));
    }

    private static Kind body(String name, int radius, Field vx, Field vy) {
        Field x = Field.of("x", -EDGE, EDGE).movedBy(vx, 1);
        Field y = Field.of("y", -EDGE, EDGE).movedBy(vy, 1);
        return Kind.entity(name, Shape.circle(radius), x, y, vx, vy);
    }

    private record Play(Schema schema, int tickRate, boolean clash) implements Game {
        @Override
        public void move(Entity player, Values input) {
            player.set(RUN_X, Fixed.approach(player.get(RUN_X), Fixed.cos(input.get(HEADING), 6000), 300));
            player.set(RUN_Y, Fixed.approach(player.get(RUN_Y), Fixed.sin(input.get(HEADING), 6000), 300));
            glide(player, 0, RUN_X);
            glide(player, 1, RUN_Y);
        }

        @Override
        public void step(Entity ball, Surroundings around) {
            glide(ball, 0, VX);
            glide(ball, 1, VY);
            bounce(ball, around.entities(PLAYER), 800);
            if (clash) {
                bounce(ball, around.entities(BALL), 600);
            }
        }

        @Override
        public Rules rules(World world) {
            for (int i = 0; i < 50; i++) {
                Entity ball = world.spawn(BALL);
                ball.set(VX, world.random().nextInt(-5000, 5000));
                ball.set(VY, world.random().nextInt(-5000, 5000));
            }
            for (int i = 0; i < 9; i++) {
                world.addFiller("filler", (self, input) -> {
                    input.add(HEADING, world.random().nextInt(-40, 41));
                    return null;
                });
            }
            return new Rules() {
                @Override
                public void join(Entity player) {}

                @Override
                public void tick() {}
            };
        }

        private void glide(Entity entity, int axis, Field velocity) {
            Field place = entity.kind().fields().get(axis);
            entity.add(place, entity.get(velocity) / tickRate);
            if (Math.abs(entity.get(place)) == EDGE) {
                entity.set(velocity, -entity.get(velocity));
            }
        }

        private static void bounce(Entity ball, List<EntityView> others, int touch) {
            for (EntityView other : others) {
                if (Fixed.length(ball.x() - other.x(), ball.y() - other.y()) < touch) {
                    int away = Fixed.angle(ball.x() - other.x(), ball.y() - other.y());
                    ball.set(VX, Fixed.cos(away, 7000));
                    ball.set(VY, Fixed.sin(away, 7000));
                }
            }
        }
    }
}
