package dev.backblast.play;

import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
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
import dev.backblast.game.Sight;
import dev.backblast.game.Spawner;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A game with one of everything that can be predicted: a ball, a platform, a ride on another player, and bolts. Creeps are
 * the rules' alone. Set its fields before the match starts.
 */
public final class Playground implements Game, GameFactory {
    static final int EDGE = 200_000;
    static final int FASTEST = 30_000;
    static final int TOUCH = 800;
    static final int PLATFORM_SPEED = 4000;
    static final int BOLT_SPEED = 15_000;
    static final int SEAT_OFFSET = 700;

    /** The position and the velocity of one kind. */
    public record Motion(Field x, Field y, Field vx, Field vy) {
        static Motion another() {
            Field vx = Field.of("vx", -FASTEST, FASTEST).linear();
            Field vy = Field.of("vy", -FASTEST, FASTEST).linear();
            return new Motion(
                    Field.of("x", -EDGE, EDGE).movedBy(vx, 1),
                    Field.of("y", -EDGE, EDGE).movedBy(vy, 1),
                    vx,
                    vy);
        }

        Kind kind(String name, Shape shape, Field... more) {
            return Kind.entity(
                    name,
                    shape,
                    x,
                    y,
                    Stream.concat(Stream.of(vx, vy), Stream.of(more)).toArray(Field[]::new));
        }

        public Entity put(Entity entity, int atX, int atY, int speedX, int speedY) {
            entity.set(x, atX);
            entity.set(y, atY);
            entity.set(vx, speedX);
            entity.set(vy, speedY);
            return entity;
        }
    }

    public static final Field EAST = Field.of("east", -1, 1);
    public static final Field NORTH = Field.of("north", -1, 1);
    public static final Field AIM = Field.angle("aim");
    static final Kind INPUT = Kind.input(EAST, NORTH, AIM);
    public static final Action THROW = Action.named("throw");

    static final Motion RUNNER = Motion.another();
    static final Field RIDES_WITH = Field.of("rides_with", 0, EntityView.MAX_ID);
    static final Field THROWN = Field.of("thrown", 0, 1 << 20);
    static final Field UNARMED = Field.flag("unarmed");
    static final Field STAMINA = Field.flag("stamina").initially(1).ownerOnly();
    static final Kind PLAYER = RUNNER.kind("player", Shape.circle(500), RIDES_WITH, THROWN, UNARMED, STAMINA);

    public static final Motion ROLLING = Motion.another();
    public static final Kind BALL = ROLLING.kind("ball", Shape.circle(300));
    static final Motion SLIDING = Motion.another();
    static final Kind PLATFORM = SLIDING.kind("platform", Shape.box(4000, 4000));
    static final Motion CREEPING = Motion.another();
    static final Kind CREEP = CREEPING.kind("creep", Shape.circle(300));

    static final Motion FLYING = Motion.another();
    static final Field FUSE = Field.of("fuse", 0, 2047);

    /** The low bits of its thrower's count of throws, and its place in the launch. */
    static final Field SERIAL = Field.of("serial", 0, (1 << 14) - 1);

    static final Field TICKS_DEAD = Field.of("ticks_dead", 0, 2047).serverOnly();
    public static final Kind BOLT = FLYING.kind("bolt", Shape.circle(100), FUSE, SERIAL, TICKS_DEAD);

    boolean predictsPlayers;
    int runSpeed = 6000;
    int grip = 20_000;
    int pellets = 1;
    Duration cooldown = Duration.ofMillis(300);
    Duration fuse = Duration.ofSeconds(1);

    /** A bolt dies beyond this x. */
    int wall = EDGE;

    /** How long the rules let a dead bolt lie. */
    int restTicks;

    Consumer<World> atStart = world -> {};
    Consumer<World> eachTick = world -> {};
    BiConsumer<World, Entity> onAct = (world, player) -> {};
    BiConsumer<Entity, Surroundings> afterStep = (entity, around) -> {};
    BiConsumer<EntityView, Spawner> afterLaunch = (player, spawner) -> {};
    Function<EntityView, Sight> sight = entity -> Sight.VISIBLE;

    private int tickRate;
    private int fuseTicks;
    private Schema schema;

    /** With its players predicted, and a ball that lies in their way. */
    public static Playground withABallAndRivals() {
        Playground game = new Playground();
        game.predictsPlayers = true;
        game.atStart = world -> ROLLING.put(world.spawn(BALL), 3000, 0, 0, 0);
        return game;
    }

    public static void runAndThrow(Scene scene, Controls controls) {
        controls.set(EAST, scene.selfTick() % 240 < 120 ? 1 : -1);
        controls.trigger(THROW);
    }

    @Override
    public String name() {
        return "playground";
    }

    @Override
    public Game create(Setup setup) {
        tickRate = setup.tickRate();
        fuseTicks = setup.ticks(fuse);
        Schema.Builder builder = Schema.builder(PLAYER, INPUT, 1.5 * runSpeed / 1000);
        List.of(BALL, PLATFORM, BOLT, CREEP).forEach(builder::entity);
        builder.predicted(BALL).predicted(PLATFORM).predictedByOwner(BOLT).action(THROW, cooldown);
        schema = (predictsPlayers ? builder.predicted(PLAYER) : builder).build();
        return this;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input, Surroundings around) {
        int speed = player.is(STAMINA) ? runSpeed : 0;
        player.set(RUNNER.vx, Fixed.approach(player.get(RUNNER.vx), input.get(EAST) * speed, grip / tickRate));
        player.set(RUNNER.vy, Fixed.approach(player.get(RUNNER.vy), input.get(NORTH) * speed, grip / tickRate));
        for (EntityView platform : around.entities(PLATFORM)) {
            if (Math.abs(platform.x() - player.x()) < 2000 && Math.abs(platform.y() - player.y()) < 2000) {
                player.add(RUNNER.x, platform.get(SLIDING.vx) / tickRate);
            }
        }
        for (EntityView driver : player.is(RIDES_WITH) ? around.entities(PLAYER) : List.<EntityView>of()) {
            if (driver.id() == player.get(RIDES_WITH)) {
                int y = RUNNER.y.confine(driver.y() + SEAT_OFFSET);
                RUNNER.put(player, driver.x(), y, driver.get(RUNNER.vx), driver.get(RUNNER.vy));
            }
        }
        glide(player, RUNNER);
    }

    @Override
    public boolean allows(EntityView player, Action action) {
        return !player.is(UNARMED);
    }

    @Override
    public void perform(Entity player, Action action, Values input) {
        player.add(THROWN, 1);
    }

    @Override
    public void launch(EntityView player, Action action, Values input, Spawner spawner) {
        for (int place = 0; place < pellets; place++) {
            int aim = input.get(AIM) + 8 * place;
            Entity bolt = spawner.spawn(BOLT);
            FLYING.put(bolt, player.x(), player.y(), Fixed.cos(aim, BOLT_SPEED), Fixed.sin(aim, BOLT_SPEED));
            bolt.set(FUSE, fuseTicks);
            bolt.set(SERIAL, (player.get(THROWN) * Spawner.MAX_PER_SHOT + place) & SERIAL.max());
        }
        afterLaunch.accept(player, spawner);
    }

    @Override
    public void step(Entity entity, Surroundings around) {
        if (entity.kind() == BALL) {
            roll(entity, around.entities(PLAYER));
        } else if (entity.kind() == PLATFORM) {
            glide(entity, SLIDING);
            turnBack(entity, SLIDING.x, SLIDING.vx, 10_000);
        } else {
            glide(entity, FLYING);
            entity.add(FUSE, -1);
            if (!entity.is(FUSE) || entity.x() > wall) {
                entity.kill();
            }
        }
        afterStep.accept(entity, around);
    }

    @Override
    public Rules rules(World world) {
        atStart.accept(world);
        return new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                onAct.accept(world, player);
            }

            @Override
            public Sight sight(EntityView viewer, EntityView entity) {
                return sight.apply(entity);
            }

            @Override
            public void tick() {
                for (Entity bolt : world.entities(BOLT)) {
                    bolt.add(TICKS_DEAD, bolt.alive() ? 0 : 1);
                    if (bolt.get(TICKS_DEAD) > restTicks) {
                        world.remove(bolt);
                    }
                }
                world.entities(CREEP).forEach(creep -> glide(creep, CREEPING));
                eachTick.accept(world);
            }
        };
    }

    private void roll(Entity ball, List<EntityView> players) {
        ball.set(ROLLING.vx, Fixed.approach(ball.get(ROLLING.vx), 0, 2400 / tickRate));
        ball.set(ROLLING.vy, Fixed.approach(ball.get(ROLLING.vy), 0, 2400 / tickRate));
        glide(ball, ROLLING);
        for (EntityView player : players) {
            if (Fixed.length(ball.x() - player.x(), ball.y() - player.y()) < TOUCH) {
                int away = Fixed.angle(ball.x() - player.x(), ball.y() - player.y());
                ball.set(ROLLING.vx, Fixed.cos(away, 10_000));
                ball.set(ROLLING.vy, Fixed.sin(away, 10_000));
            }
        }
        turnBack(ball, ROLLING.x, ROLLING.vx, 15_000);
        turnBack(ball, ROLLING.y, ROLLING.vy, 15_000);
    }

    private void glide(Entity entity, Motion motion) {
        entity.add(motion.x, entity.get(motion.vx) / tickRate);
        entity.add(motion.y, entity.get(motion.vy) / tickRate);
    }

    private static void turnBack(Entity entity, Field place, Field velocity, int limit) {
        if (Math.abs(entity.get(place)) > limit) {
            entity.set(velocity, -Integer.signum(entity.get(place)) * Math.abs(entity.get(velocity)));
        }
    }
}
