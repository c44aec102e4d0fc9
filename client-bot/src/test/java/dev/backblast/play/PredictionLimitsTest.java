package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Playground.BALL;
import static dev.backblast.play.Playground.BOLT;
import static dev.backblast.play.Playground.CREEP;
import static dev.backblast.play.Playground.FLYING;
import static dev.backblast.play.Playground.FUSE;
import static dev.backblast.play.Playground.PLATFORM;
import static dev.backblast.play.Playground.PLAYER;
import static dev.backblast.play.Playground.TICKS_DEAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.World;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.SnapshotHistory;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a game is told when it asks for more than can be predicted. */
@ExtendWith(BackblastExtension.class)
class PredictionLimitsTest {
    private final Playground game = new Playground();

    @Test
    void aSchemaNamesWhatCannotBePredicted() {
        Supplier<Schema.Builder> schema = () -> Schema.builder(PLAYER, Playground.INPUT, 1);
        assertThatThrownBy(() -> schema.get().predicted(BALL))
                .hasMessageContaining("'ball' cannot be predicted before");
        assertThatThrownBy(schema.get().predictedByOwner(PLAYER)::build)
                .hasMessageContaining("players are not launched");
        assertThatThrownBy(schema.get().entity(BALL).predicted(BALL).predictedByOwner(BALL)::build)
                .hasMessageContaining("'ball' is both");
    }

    @Test
    void aClientThatPredictsOtherKindsIsRefused(MatchBuilder builder) {
        Playground other = new Playground();
        other.predictsPlayers = true;
        Match match = builder.game(game).start();
        TestBot bot = match.bot().game(other).connect();
        match.advance(seconds(2));

        assertThat(bot.endReason()).contains("where the client has 'predicted player'");
    }

    @Test
    void theRulesCanAskBeforeTheySpawnOneTooMany(MatchBuilder builder) {
        game.atStart = world -> {
            while (!world.full(BALL)) {
                world.spawn(BALL);
            }
            assertThat(world.entities(BALL)).hasSize(World.MAX_PREDICTED);
            world.spawn(CREEP);
            world.spawn(BOLT);
            world.spawn(PLATFORM);
        };
        assertThatThrownBy(builder.game(game)::checkMove)
                .hasMessageContaining("cannot spawn a platform: a room has 64 predicted entities at most");
    }

    @Test
    void heavyEntitiesReachTheLimitSoonerAndStillFitInEverySnapshot(MatchBuilder builder) {
        Field[] noise = IntStream.range(0, 20)
                .mapToObj(i -> Field.of("n" + i, 0, (1 << 28) - 1))
                .toArray(Field[]::new);
        Kind heavy = Playground.Motion.another().kind("heavy", Shape.circle(1), noise);
        Schema schema = Schema.builder(PLAYER, Playground.INPUT, 1)
                .entity(heavy)
                .predicted(heavy)
                .build();
        Function<World, Rules> rules = world -> ToyGame.ticking(() -> {
            while (!world.full(heavy)) {
                world.spawn(heavy);
            }
            world.entities(heavy)
                    .forEach(each -> Stream.of(noise)
                            .forEach(field -> each.set(field, world.random().nextInt(1 << 28))));
        });
        Match match = builder.game(ToyGame.factory("heavy", () -> new ToyGame(schema, (player, input) -> {}, rules)))
                .start();
        TestBot bot = match.bot().join();
        SnapshotHistory snapshots = Backstage.client(bot).session().snapshots();
        match.advance(seconds(1));

        assertThat(bot.scene().entities(heavy))
                .hasSize(10)
                .allSatisfy(each -> assertThat(snapshots.sample(((DrawnEntity) each).slot(), snapshots.size() - 1, 1))
                        .isNotNull());
    }

    @Test
    void predictedPlayersHaveALimitOfTheirOwn(MatchBuilder builder) {
        game.predictsPlayers = true;
        assertThatThrownBy(builder.game(game).roomSize(65)::start).hasMessageContaining("so its rooms have 64 at most");

        game.atStart = world -> IntStream.range(0, 59).forEach(i -> world.addFiller("f" + i, (self, input) -> null));
        assertThatThrownBy(builder.roomSize(6)::checkMove)
                .hasMessageContaining("a room has 64 predicted players at most");
    }

    @Test
    void checkMovePassesAGameThatCanBePredicted(MatchBuilder builder) {
        game.pellets = 2;
        game.atStart = world -> List.of(BALL, PLATFORM).forEach(world::spawn);
        assertThatCode(builder.game(game)::checkMove).doesNotThrowAnyException();
    }

    @Test
    void checkMoveFindsWhatIsWrongWithAStep(MatchBuilder builder) {
        SplittableRandom chance = new SplittableRandom(1);
        builder.game(game);
        game.afterStep = (bolt, around) -> bolt.add(FLYING.y(), chance.nextInt(9));
        assertThatThrownBy(builder::checkMove).hasMessageContainingAll("step is not deterministic", "bolt.y became");
        game.afterStep = (bolt, around) ->
                Stream.of(bolt).filter(any -> chance.nextBoolean()).forEach(Entity::kill);
        assertThatThrownBy(builder::checkMove).hasMessageContaining("only one of the server and a client killed bolt");
        game.afterStep = (bolt, around) -> bolt.add(TICKS_DEAD, 1);
        assertThatThrownBy(builder::checkMove).hasMessageContaining("bolt.ticks_dead, which is server-only");
        game.afterStep = (bolt, around) -> bolt.respawn();
        assertThatThrownBy(builder::checkMove).hasMessageContaining("life and death are for Rules");
    }

    @Test
    void checkMoveFindsWhatIsWrongWithALaunch(MatchBuilder builder) {
        SplittableRandom chance = new SplittableRandom(1);
        builder.game(game);
        game.afterLaunch = (player, spawner) -> spawner.spawn(BOLT).set(FUSE, chance.nextInt(9));
        assertThatThrownBy(builder::checkMove).hasMessageContainingAll("launch(throw) is not", "bolt.fuse became");
        game.afterLaunch =
                (player, spawner) -> IntStream.range(0, chance.nextInt(2)).forEach(i -> spawner.spawn(BOLT));
        assertThatThrownBy(builder::checkMove).hasMessageContainingAll("launch(throw) is not", "it made");
        game.afterLaunch = (player, spawner) -> spawner.spawn(BOLT).set(TICKS_DEAD, 1);
        assertThatThrownBy(builder::checkMove).hasMessageContaining("bolt.ticks_dead, which is server-only");
        game.afterLaunch = (player, spawner) -> spawner.spawn(CREEP);
        assertThatThrownBy(builder::checkMove).hasMessageContaining("'creep': declare it with predictedByOwner");
        game.afterLaunch = (player, spawner) -> IntStream.range(0, 16).forEach(i -> spawner.spawn(BOLT));
        assertThatThrownBy(builder::checkMove).hasMessageContaining("one shot launches 16 entities at most");
    }
}
