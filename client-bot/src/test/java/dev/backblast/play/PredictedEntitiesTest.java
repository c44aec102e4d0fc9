package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static dev.backblast.play.Playground.BALL;
import static dev.backblast.play.Playground.BOLT;
import static dev.backblast.play.Playground.CREEP;
import static dev.backblast.play.Playground.CREEPING;
import static dev.backblast.play.Playground.EAST;
import static dev.backblast.play.Playground.FLYING;
import static dev.backblast.play.Playground.FUSE;
import static dev.backblast.play.Playground.NORTH;
import static dev.backblast.play.Playground.PLATFORM;
import static dev.backblast.play.Playground.PLATFORM_SPEED;
import static dev.backblast.play.Playground.PLAYER;
import static dev.backblast.play.Playground.RIDES_WITH;
import static dev.backblast.play.Playground.ROLLING;
import static dev.backblast.play.Playground.SEAT_OFFSET;
import static dev.backblast.play.Playground.SLIDING;
import static dev.backblast.play.Playground.STAMINA;
import static dev.backblast.play.Playground.THROW;
import static dev.backblast.play.Playground.THROWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.client.SnapshotHistory;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Balls, platforms and rivals, drawn in the present. */
@ExtendWith(BackblastExtension.class)
class PredictedEntitiesTest {
    private final Playground game = new Playground();
    private final DoubleSummaryStatistics offsets = new DoubleSummaryStatistics();

    @Test
    void aBallIsDrawnWhereTheServerWillHaveItAtTheSelfTick(MatchBuilder builder) {
        Map<Long, Integer> truth = new HashMap<>();
        Map<Long, Integer> drawn = new HashMap<>();
        game.atStart = world -> ROLLING.put(world.spawn(BALL), 3000, 0, 0, 0);
        game.eachTick =
                world -> truth.put(world.tick(), world.entities(BALL).get(0).x());
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("delay=80ms").join();
        warmUp(match);

        bot.behave((scene, controls) -> {
            controls.set(EAST, 1);
            assertThat(scene.selfTick()).isGreaterThan(scene.tick() + 15);
            drawn.put((long) scene.selfTick(), scene.entities(BALL).get(0).x());
        });
        match.advance(seconds(3));
        bot.behave((scene, controls) -> {});
        match.advance(seconds(1));

        assertThat(truth).containsAllEntriesOf(drawn);
        assertThat(drawn.values()).contains(3000).anyMatch(x -> x > 10_000);
        assertThat(match.metrics()).containsEntry("mismatches", 0.0).containsEntry("rollbacks", 0.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 60, 144})
    void aRiderStaysOnItsPlaceOnAPlatform(int frameRate, MatchBuilder builder) {
        game.atStart = world -> SLIDING.put(world.spawn(PLATFORM), 0, 0, 0, 0);
        Match match = builder.game(game).start();
        TestBot rider = match.bot().link("lte").frameRate(frameRate).join();
        warmUp(match);
        match.edit(world -> world.entities(PLATFORM).get(0).set(SLIDING.vx(), PLATFORM_SPEED));

        rider.behave((scene, controls) -> offsets.accept(
                Math.abs(scene.self().x() - scene.entities(PLATFORM).get(0).x())));
        match.advance(seconds(120));

        System.out.println("rider off by " + offsets);
        assertThat(offsets.getMax()).isLessThan(50);
        assertThat(rider.metric("rollbacks")).as("for the platform's start").isOne();
    }

    @Test
    void aPassengerStaysInAnotherPlayersCar(MatchBuilder builder) {
        game.predictsPlayers = true;
        game.runSpeed = 12_000;
        Match match = builder.game(game).start();
        SplittableRandom whims = new SplittableRandom(1);
        TestBot driver = match.bot().link("lte").join();
        driver.behave((scene, controls) -> {
            if (whims.nextInt(30) == 0) {
                controls.set(whims.nextBoolean() ? EAST : NORTH, whims.nextInt(-1, 2));
            }
        });
        TestBot passenger = match.bot().link("lte").frameRate(60).join();
        passenger.edit(player -> player.set(RIDES_WITH, driver.id()));
        warmUp(match);

        passenger.behave((scene, controls) -> {
            EntityView car = scene.others().get(0);
            offsets.accept(Fixed.length(scene.self().x() - car.x(), scene.self().y() - car.y() - SEAT_OFFSET));
        });
        match.advance(seconds(120));

        System.out.println("passenger off by " + offsets);
        assertThat(offsets.getMax()).isLessThan(300);
        assertThat(passenger.metric("rollbacks")).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"5, false, 0", "2000, false, 0", "10000, false, 1", "10000, true, 0"})
    void eachEntityIsMendedByItsOwnError(int millimetres, boolean teleport, double snaps, MatchBuilder builder) {
        game.atStart = world -> List.of(-4000, 4000).forEach(y -> ROLLING.put(world.spawn(BALL), 0, y, 0, 0));
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("delay=50ms").join();
        warmUp(match);

        match.edit(world -> {
            Entity ball = world.entities(BALL).get(0);
            ball.add(ROLLING.x(), millimetres);
            if (teleport) {
                ball.teleport();
            }
        });
        Set<Integer> places = new HashSet<>();
        for (int tick = 0; tick < 90; tick++) {
            match.advance(1);
            bot.scene().entities(BALL).forEach(ball -> places.add(ball.y() < 0 ? ball.x() : -ball.x()));
        }

        assertThat(places).contains(millimetres).allMatch(x -> x >= 0);
        assertThat(places.size() > 20).as("glides").isEqualTo(millimetres == 2000);
        assertThat(bot.metric("entity_snaps")).isEqualTo(snaps);
        assertThat(bot.metric("entity_error_m.max")).isCloseTo(teleport ? 0 : millimetres / 1e3, within(0.05));
        assertThat(match.metrics()).containsEntry("mismatches", 1.0).containsEntry("rollbacks", 0.0);
    }

    @Test
    void bothContextsSimulateABallWhoseErrorOnlyShrinks(MatchBuilder builder) {
        game.atStart = world -> ROLLING.put(world.spawn(BALL), -10_000, 5000, 0, 0);
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("delay=80ms").join();
        warmUp(match);
        match.edit(world -> world.entities(BALL).get(0).set(ROLLING.vy(), -4000));
        match.advance(millis(800));
        PredictedEntity ball =
                Backstage.client(bot).session().scene().predicted().get(0);

        match.edit(world -> world.entities(BALL).get(0).set(ROLLING.vx(), 20_000));
        match.advanceUntil("a blend begins", seconds(1), ball::blending);
        List<Integer> errors = new ArrayList<>();
        Set<Integer> mistakenPlaces = new HashSet<>();
        for (int x = ball.drawn().x(); ball.blending(); x = ball.drawn().x()) {
            errors.add(ball.drawn().x() - ball.trusted().x());
            mistakenPlaces.add(ball.mistaken().y());
            assertThat(ball.mistaken().x()).isEqualTo(-10_000);
            match.advance(1);
            assertThat(ball.drawn().x() - x).isBetween(0, 500);
        }

        assertThat(errors).isSorted().hasSizeGreaterThan(10);
        assertThat(mistakenPlaces).hasSizeGreaterThan(10);
    }

    @Test
    void aStepSeesThePlayersAsTheyAreNowAndAllElseAsItWas(MatchBuilder builder) {
        List<String> wrong = new ArrayList<>();
        game.atStart = world -> List.of(-9000, 9000).forEach(y -> SLIDING.put(world.spawn(PLATFORM), 0, y, 600, 0));
        game.afterStep = (entity, around) -> {
            EntityView player = around.entities(PLAYER).get(0);
            if (entity.kind() == BOLT && entity.get(FUSE) == 59) {
                wrong.add(
                        player.x() == entity.x() - entity.get(FLYING.vx()) / 60 && player.is(THROWN)
                                ? ""
                                : "the player");
                wrong.add(around.entities(BOLT).isEmpty() && player.is(STAMINA) ? "" : "a sibling or a secret");
            } else if (entity.kind() == PLATFORM) {
                List<EntityView> twins = around.entities(PLATFORM);
                wrong.add(twins.size() == 1 && twins.get(0).x() == entity.x() - 10 ? "" : "the twin");
            }
        };
        game.pellets = 2;
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("delay=30ms").join();
        bot.controls().set(EAST, 1);
        match.advance(seconds(1));
        bot.edit(player -> player.set(STAMINA, false));
        bot.controls().trigger(THROW);
        match.advance(seconds(1));

        assertThat(bot.metric("shots_spawned")).isOne();
        assertThat(wrong).containsOnly("");
    }

    @Test
    void aPredictedRivalKeepsItsSecretAndIsNotGuessedToRunWithoutStamina(MatchBuilder builder) {
        game.predictsPlayers = true;
        Match match = builder.game(game).start();
        TestBot rival = match.bot().behavior(new Script().set(EAST, 1)).join();
        TestBot watcher = match.bot().link("delay=50ms").join();
        warmUp(match);
        match.advance(seconds(1));
        assertThat(watcher.scene().others().get(0).x())
                .isGreaterThan(rival.onServer().x());
        assertThat(watcher.metric("view_error_m.max")).isLessThan(0.002);

        rival.edit(player -> player.set(STAMINA, false));
        match.advance(seconds(2));

        assertThat(watcher.scene().others().get(0).x())
                .isEqualTo(rival.onServer().x());
        assertThat(watcher.scene().others().get(0).is(STAMINA)).isTrue();
    }

    @Test
    void aRivalWhoIsExtrapolatedDoesNotShowWhatWasGuessedOfIt(MatchBuilder builder) {
        Match match = builder.game(game).start();
        TestBot rival = match.bot().behavior(new Script().set(EAST, 1)).join();
        TestBot watcher = match.bot().join();
        rival.edit(player -> player.set(STAMINA, false));
        match.advance(seconds(2));
        watcher.downlink("loss=100%");
        match.advance(seconds(1));

        assertThat(watcher.scene().others().get(0).get(STAMINA)).isEqualTo(STAMINA.initial());
    }

    @Test
    void aRivalIsNotGuessedToHaveHiddenFieldsThatTheGameCannotMove(MatchBuilder builder) {
        Playground.Motion motion = Playground.Motion.another();
        Field mass = Field.of("mass", 0, 200).ownerOnly();
        Field load = Field.of("load", 0, 200).alliesOnly();
        Kind player = motion.kind("player", Shape.circle(1), mass, load);
        Schema schema =
                Schema.builder(player, Playground.INPUT, 10).predicted(player).build();
        ToyGame toy = new ToyGame(
                schema,
                (each, input) -> each.add(motion.x(), 8000 / each.get(mass) / each.get(load)),
                world -> new Rules() {
                    @Override
                    public void join(Entity each) {
                        List.of(mass, load).forEach(field -> each.set(field, 20));
                    }

                    @Override
                    public void tick() {}
                });
        Match match = builder.game(ToyGame.factory("mass", () -> toy)).start();
        List<TestBot> bots = match.bot().link("delay=20ms").join(2);
        match.advance(seconds(1));

        assertThat(bots).allMatch(bot -> bot.scene().others().get(0).x() > 500);
    }

    @Test
    void aRewindHasEachEntityAtTheTickForWhichItWasDrawn(MatchBuilder builder) {
        List<Integer> seen = new ArrayList<>();
        game.atStart = world -> {
            SLIDING.put(world.spawn(PLATFORM), -9000, 9000, 2400, 0);
            CREEPING.put(world.spawn(CREEP), 0, 0, 2400, 0);
        };
        game.onAct = (world, player) -> Stream.of(PLATFORM, CREEP)
                .forEach(kind -> world.seenBy(player).entities(kind).forEach(entity -> seen.add(entity.x())));
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("delay=50ms").join();
        warmUp(match);

        bot.behave((scene, controls) -> {
            if (seen.isEmpty() && controls.trigger(THROW)) {
                Stream.of(PLATFORM, CREEP)
                        .forEach(kind -> seen.add(scene.entities(kind).get(0).x()));
            }
        });
        match.advance(seconds(1));

        assertThat(seen).hasSize(4);
        assertThat(seen.get(2)).isCloseTo(seen.get(0), within(2));
        assertThat(seen.get(3)).isCloseTo(seen.get(1), within(2));
    }

    @Test
    void aSpectatorDrawsEverythingAtOneTickInThePast(MatchBuilder builder) {
        game.atStart = world -> SLIDING.put(world.spawn(PLATFORM), -9000, 9000, 2400, 0);
        Match match = builder.game(game).start();
        TestBot player = match.bot().join();
        TestBot spectator = match.bot().spectator().join();
        warmUp(match);
        match.advance(seconds(1));

        assertThat(spectator.scene().selfTick()).isEqualTo(spectator.scene().tick());
        assertThat(spectator.scene().entities(PLATFORM).get(0).x())
                .isLessThan(player.world().entities(PLATFORM).get(0).x());
        assertThat(spectator.metric("entity_error_m.max")).isLessThan(0.002);
    }

    @Test
    void aCrowdNeverHoldsBackWhatIsPredicted(MatchBuilder builder) {
        SplittableRandom whims = new SplittableRandom(1);
        game.atStart = world -> {
            IntStream.range(0, 900).forEach(i -> world.spawn(CREEP));
            IntStream.range(0, 50).forEach(i -> ROLLING.put(world.spawn(BALL), 14_000, 14_000, 0, 0));
        };
        game.eachTick = world -> {
            world.entities(CREEP).forEach(creep -> creep.set(CREEPING.vx(), whims.nextInt(-3000, 3000)));
            world.entities(BALL).forEach(ball -> ball.set(ROLLING.vx(), whims.nextInt(-300, 300)));
        };
        Match match = builder.game(game).start();
        TestBot bot = match.bot().link("lte").join();
        SnapshotHistory snapshots = Backstage.client(bot).session().snapshots();
        match.advance(seconds(1));

        for (int tick = 0; tick < 300; tick++) {
            match.advance(1);
            int newest = snapshots.size() - 1;
            assertThat(bot.scene().entities(BALL))
                    .hasSize(50)
                    .allSatisfy(ball -> assertThat(snapshots.sample(((DrawnEntity) ball).slot(), newest, 1))
                            .isNotNull());
        }
        assertThat(bot.scene().entities(CREEP)).hasSize(900);
    }

    @Test
    void aCreepThatStopsDuringAnOutageIsMeasuredToo(MatchBuilder builder) {
        game.atStart = world -> CREEPING.put(world.spawn(CREEP), -150_000, 9000, 18_000, 0);
        Match match = builder.game(game).start();
        TestBot bot = match.bot().join();
        warmUp(match);
        match.advance(seconds(1));
        assertThat(bot.metric("entity_error_m.max")).isLessThan(0.002);

        bot.downlink("loss=100%");
        match.edit(world -> world.entities(CREEP).get(0).set(CREEPING.vx(), 0));
        match.advance(millis(600));
        bot.downlink("none");
        match.advance(seconds(1));

        assertThat(bot.metric("entity_error_m.max")).isGreaterThan(1);
        assertThat(bot.metric("entity_snaps")).isOne();
    }
}
