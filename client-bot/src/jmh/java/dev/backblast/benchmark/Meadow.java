package dev.backblast.benchmark;

import dev.backblast.bot.Behavior;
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
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.random.RandomGenerator;

/** Players who wander over 100 by 100 m. In a fog, each of 256 sees about 30 others. */
record Meadow(boolean foggy) implements GameFactory, Game {
    private static final int SIDE = 100_000;
    private static final long SIGHT = 21_500;
    private static final int STEP = 83;

    private static final Field X = Field.of("x", 0, SIDE).linear();
    private static final Field Y = Field.of("y", 0, SIDE).linear();
    private static final Field HEADING = Field.angle("heading");
    private static final Schema SCHEMA = Schema.builder(
                    Kind.entity("walker", Shape.circle(600), X, Y), Kind.input(HEADING), 5)
            .build();

    static Behavior wanderer(RandomGenerator random) {
        return (scene, controls) ->
                controls.add(HEADING, random.nextInt(60) == 0 ? random.nextInt(Fixed.TURN) : random.nextInt(-8, 9));
    }

    @Override
    public String name() {
        return "meadow";
    }

    @Override
    public Game create(Setup setup) {
        return this;
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public void move(Entity player, Values input) {
        player.add(X, Fixed.cos(input.get(HEADING), STEP));
        player.add(Y, Fixed.sin(input.get(HEADING), STEP));
    }

    @Override
    public Rules rules(World world) {
        return foggy ? new Fog(world) : new Clear(world);
    }

    private static class Clear implements Rules {
        private final World world;

        Clear(World world) {
            this.world = world;
        }

        @Override
        public void join(Entity player) {
            player.set(X, world.random().nextInt(SIDE));
            player.set(Y, world.random().nextInt(SIDE));
        }

        @Override
        public void tick() {}
    }

    private static final class Fog extends Clear {
        Fog(World world) {
            super(world);
        }

        @Override
        public Sight sight(EntityView viewer, EntityView entity) {
            long dx = viewer.x() - entity.x();
            long dy = viewer.y() - entity.y();
            return dx * dx + dy * dy < SIGHT * SIGHT ? Sight.VISIBLE : Sight.HIDDEN;
        }
    }
}
