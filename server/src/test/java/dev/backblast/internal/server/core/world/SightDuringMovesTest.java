package dev.backblast.internal.server.core.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.text.ConfigTree;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** While players move, {@code Rules.sight} may read all of the world, and finds it as it was before the tick. */
class SightDuringMovesTest {
    private static final Field X = Field.of("x", 0, 1000).linear();
    private static final Field SEEN = Field.of("seen", 0, 10);
    private static final Field SPY = Field.flag("spy").serverOnly();
    private static final Kind PLAYER =
            Kind.entity("player", Shape.circle(1), X, Field.of("y", 0, 1).linear(), SEEN, SPY);

    @Test
    void itMayReadTheServerOnlyFieldsOfThePlayerWhoIsMoving() {
        assertThat(seenOnFirstTick(players -> players.stream().noneMatch(player -> player.is(SPY))))
                .containsExactly(2, 2, 2);
    }

    @Test
    void theOrderOfPlayersDoesNotMatter() {
        assertThat(seenOnFirstTick(players -> players.stream().allMatch(player -> player.x() == 0)))
                .containsExactly(2, 2, 2);
    }

    /** How many others each of three players saw, when all are in sight as long as a condition holds. */
    private static List<Integer> seenOnFirstTick(Predicate<List<Entity>> inSight) {
        LoadedGame game = new LoadedGame(new Counting(inSight), 60, ConfigTree.EMPTY);
        RoomWorld world = new RoomWorld(new Step(game), 3, 0, new SplittableRandom(1), new RoomHost() {});
        List<Row> players =
                Stream.generate(() -> new ManualInput(world).player()).limit(3).toList();

        world.step();

        assertThat(players).allMatch(player -> player.x() == 1 && player.moves() == 1);
        return players.stream().map(player -> player.get(SEEN)).toList();
    }

    /** Each player takes a step, and counts the others. */
    private record Counting(Predicate<List<Entity>> inSight) implements GameFactory, Game {
        @Override
        public String name() {
            return "counting";
        }

        @Override
        public Game create(Setup setup) {
            return this;
        }

        @Override
        public Schema schema() {
            return Schema.builder(PLAYER, Kind.input(), 1).build();
        }

        @Override
        public void move(Entity player, Values input, Surroundings around) {
            player.add(X, 1);
            player.set(SEEN, around.entities(PLAYER).size());
        }

        @Override
        public Rules rules(World world) {
            return new Rules() {
                @Override
                public void join(Entity player) {}

                @Override
                public Sight sight(EntityView viewer, EntityView entity) {
                    return inSight.test(world.players()) ? Sight.VISIBLE : Sight.HIDDEN;
                }

                @Override
                public void tick() {}
            };
        }
    }
}
