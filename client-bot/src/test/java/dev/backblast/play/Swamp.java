package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Players who run in curves among creeps that wander, for tests of rooms that no snapshot can hold. */
final class Swamp {
    static final Playground.Motion RUNNING = Playground.Motion.another();
    static final Playground.Motion CREEPING = Playground.Motion.another();
    static final Field HEADING = Field.angle("heading");
    static final Kind INPUT = Kind.input(HEADING);
    static final Kind PLAYER = RUNNING.kind("player", Shape.circle(500));

    /** When the server last moved it, so that a client can tell how old its news is. */
    static final Field MOVED = Field.tick("moved");

    static final Kind CREEP = CREEPING.kind("creep", Shape.circle(300), MOVED);

    private static final int SIDE = 40_000;
    private static final int TICK_RATE = 60;

    private Swamp() {}

    static GameFactory withCreeps(int creeps) {
        Schema schema = Schema.builder(PLAYER, INPUT, 8).entity(CREEP).build();
        return ToyGame.factory("swamp", () -> new ToyGame(schema, Swamp::run, world -> rules(world, creeps)));
    }

    /** Turns now and then, and keeps near the middle. */
    static Behavior runner(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return (scene, controls) -> {
            if (random.nextInt(20) == 0) {
                controls.set(
                        HEADING,
                        Fixed.angle(
                                random.nextInt(-SIDE, SIDE) - scene.self().x(),
                                random.nextInt(-SIDE, SIDE) - scene.self().y()));
            }
        };
    }

    private static void run(Entity player, Values input) {
        steer(RUNNING, player, Fixed.cos(input.get(HEADING), 8000), Fixed.sin(input.get(HEADING), 8000));
    }

    private static Rules rules(World world, int creeps) {
        RandomGenerator random = world.random();
        for (int i = 0; i < creeps; i++) {
            CREEPING.put(world.spawn(CREEP), random.nextInt(-SIDE, SIDE), random.nextInt(-SIDE, SIDE), 0, 0);
        }
        return ToyGame.ticking(() -> world.entities(CREEP).forEach(creep -> {
            steer(CREEPING, creep, random.nextInt(-3000, 3001), random.nextInt(-3000, 3001));
            creep.setTick(MOVED, world.tick());
        }));
    }

    private static void steer(Playground.Motion motion, Entity entity, int wantedX, int wantedY) {
        entity.set(motion.vx(), Fixed.approach(entity.get(motion.vx()), wantedX, 400));
        entity.set(motion.vy(), Fixed.approach(entity.get(motion.vy()), wantedY, 400));
        entity.add(motion.x(), entity.get(motion.vx()) / TICK_RATE);
        entity.add(motion.y(), entity.get(motion.vy()) / TICK_RATE);
    }
}
