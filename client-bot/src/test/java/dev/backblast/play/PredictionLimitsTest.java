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

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Sight;
import dev.backblast.game.Spawner;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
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
        Field[] noise = noise(20);
        Kind heavy = Playground.Motion.another().kind("heavy", Shape.circle(1), noise);
        Schema schema = Schema.builder(PLAYER, Playground.INPUT, 1)
                .entity(heavy)
                .predicted(heavy)
                .build();
        Function<World, Rules> rules = world -> ToyGame.ticking(() -> {
            while (!world.full(heavy)) {
                world.spawn(heavy);
            }
            world.entities(heavy).forEach(each -> shake(each, noise, world));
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
    void launchesTakeTurnsWithTheirShotsInARoomThatIsAtEveryLimit(MatchBuilder builder) {
        Field[] playersNoise = noise(28);
        Field[] roomsNoise = noise(28);
        Kind player = Playground.Motion.another().kind("player", Shape.circle(1), playersNoise);
        Kind mine = Playground.Motion.another().kind("mine", Shape.circle(1));
        Schema schema = Schema.builder(player, Playground.INPUT, 10)
                .entity(CREEP)
                .entity(mine)
                .predictedByOwner(mine)
                .room(Kind.room(roomsNoise))
                .action(Playground.THROW, Fixtures.millis(200))
                .build();
        Game mines = new Game() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public void launch(EntityView thrower, Action action, Values input, Spawner spawner) {
                IntStream.range(0, 16).forEach(i -> spawner.spawn(mine));
            }

            @Override
            public Rules rules(World world) {
                IntStream.range(0, 940).forEach(i -> world.spawn(CREEP));
                return ToyGame.ticking(() -> {
                    world.players().forEach(each -> shake(each, playersNoise, world));
                    shake(world.state(), roomsNoise, world);
                });
            }
        };
        Match match = builder.game(ToyGame.factory("mines", () -> mines)).start();
        TestBot bot = match.bot().link("delay=20ms").join();
        bot.downlink("loss=100%");
        bot.behave((scene, controls) -> controls.trigger(Playground.THROW));
        match.advance(Fixtures.millis(750));
        bot.behave((scene, controls) -> {});

        for (int outageSeconds : List.of(1, 4)) {
            bot.downlink("loss=100%");
            match.advance(seconds(outageSeconds));
            bot.downlink("delay=20ms");
            for (int tick = 0; tick < 30 * 60; tick++) {
                match.advance(1);
                assertThat(bot.scene().entities(mine)).hasSize(64).allMatch(each -> each.id() <= 64);
            }
            assertThat(bot.scene().entities(mine)).allMatch(each -> ((DrawnEntity) each).serverId() != 0);
        }
        assertThat(bot.metric("shots_spawned")).isEqualTo(4);
    }

    @Test
    void whatAlliesKnowOfAnEntityOutlastsItsBeingSentWholeAndIsNotForItsStep(MatchBuilder builder) {
        Field[] noise = noise(6);
        Field secret = Field.of("secret", 0, 100).alliesOnly();
        Kind heavy = Playground.Motion.another()
                .kind(
                        "heavy",
                        Shape.circle(1),
                        Stream.concat(Stream.of(noise), Stream.of(secret)).toArray(Field[]::new));
        Schema schema = Schema.builder(PLAYER, Playground.INPUT, 1)
                .entity(heavy)
                .predicted(heavy)
                .build();
        Function<World, Rules> rules = world -> new Rules() {
            @Override
            public void join(Entity player) {
                world.spawn(heavy).set(secret, 77);
            }

            @Override
            public Sight sight(EntityView viewer, EntityView entity) {
                return Sight.ALLIED;
            }

            @Override
            public void tick() {
                world.entities(heavy).forEach(each -> shake(each, noise, world));
            }
        };
        ToyGame toy = new ToyGame(schema, (player, input) -> {}, rules);
        Match match = builder.game(ToyGame.factory("heavy", () -> toy)).start();
        TestBot bot = match.bot().join();
        match.advance(seconds(1));
        assertThat(bot.scene().entities(heavy).get(0).get(secret)).isEqualTo(77);

        Game peeking = new Game() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public void step(Entity entity, Surroundings around) {
                entity.add(secret, 1);
            }

            @Override
            public Rules rules(World world) {
                return toy.rules(world);
            }
        };
        assertThatThrownBy(builder.game(ToyGame.factory("heavy", () -> peeking))::checkMove)
                .hasMessageContaining("step used heavy.secret, which is for allies");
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
        game.afterStep = (bolt, around) -> bolt.add(FLYING.y(), bolt.id() % 100);
        assertThatThrownBy(builder::checkMove)
                .hasMessageContainingAll("reads state that clients lack", "bolt.y became");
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

    private static Field[] noise(int fields) {
        return IntStream.range(0, fields)
                .mapToObj(i -> Field.of("n" + i, 0, (1 << 28) - 1))
                .toArray(Field[]::new);
    }

    private static void shake(MutableValues values, Field[] noise, World world) {
        Stream.of(noise).forEach(field -> values.set(field, world.random().nextInt(1 << 28)));
    }
}
