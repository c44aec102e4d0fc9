package dev.backblast.play;

import static dev.backblast.arena.Arena.FUEL;
import static dev.backblast.arena.Arena.JET;
import static dev.backblast.arena.Arena.RUN;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.Arena;
import dev.backblast.client.ClientOptions;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.World;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client draws of its own player and of the others. */
@ExtendWith(BackblastExtension.class)
class PredictionTest {
    @Test
    void aCleanLinkNeverRollsBack(Match match) {
        match.bot().behavior("runner").link("delay=50ms").join(16);
        match.advance(seconds(60));
        assertThat(match.metrics())
                .containsEntry("rollbacks", 0.0)
                .containsEntry("mismatches", 0.0)
                .containsEntry("extrapolated_pct", 0.0)
                .containsEntry("glitch_pct", 0.0);
    }

    @Test
    void theOwnPlayerMovesBeforeTheServerHearsOfIt(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot bot = match.bot().link("delay=100ms").join();
        warmUp(match);
        bot.controls().set(RUN, 1);
        match.advance(3);

        assertThat(bot.scene().self().x()).isGreaterThan(100_000);
        assertThat(bot.onServer().x()).isEqualTo(100_000);
    }

    @ParameterizedTest
    @CsvSource({"5, 0, 0", "2000, 1, 0", "30000, 1, 1"})
    void oneMispredictionIsAdoptedBlendedOrSnapped(
            int millimetres, double rollbacks, double snaps, MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot bot = match.bot().link("delay=50ms").join();
        warmUp(match);
        bot.edit(player -> player.add(X, millimetres));
        match.advance(seconds(2));

        assertThat(bot.scene().self().x()).isEqualTo(100_000 + millimetres);
        assertThat(bot.metric("mismatches")).isOne();
        assertThat(bot.metric("rollbacks")).isEqualTo(rollbacks);
        assertThat(bot.metric("snaps")).isEqualTo(snaps);
        assertThat(bot.metric("glitch_pct") > 0).isEqualTo(snaps > 0);
    }

    @Test
    void othersAreDrawnABackTimeAgo(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot runner = match.bot().behavior(new Script().set(RUN, 1)).join();
        TestBot watcher = match.bot().link("delay=50ms").join();
        match.advance(seconds(4));

        double secondsBehind =
                (runner.onServer().x() - watcher.scene().others().get(0).x()) / 9000.0;
        assertThat(secondsBehind).isCloseTo(0.100 + 0.050, within(0.035));
    }

    @Test
    void othersFollowThePhysicsWhenSnapshotsRunOutThenFreezeAndGlideBack(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot runner = match.bot().behavior(new Script().set(RUN, 1)).join();
        TestBot watcher = match.bot().join();
        warmUp(match);
        watcher.downlink("loss=100%");
        runner.behave(new Script().set(RUN, -1));
        int start = watcher.scene().others().get(0).x();
        match.advance(millis(300));
        assertThat(watcher.scene().others().get(0).x() - start).isCloseTo(2700, within(20));
        assertThat(watcher.metric("extrapolated_pct")).isGreaterThan(50);
        assertThat(watcher.metric("glitch_pct")).isZero();

        match.advance(millis(150));
        assertThat(watcher.metric("glitch_pct")).isPositive();
        watcher.downlink("lan");
        match.advance(millis(150));
        match.resetMetrics();
        match.advance(seconds(2));
        assertThat(watcher.metric("glitch_pct")).isZero();
        assertThat(watcher.scene().others().get(0).x() - runner.onServer().x()).isBetween(500, 1500);
    }

    @Test
    void aRespawnWhoseSnapshotsAreLostIsNeverDrawnInBetween(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot victim = match.bot().link("delay=20ms").join();
        TestBot watcher = match.bot().link("delay=20ms").join();
        warmUp(match);
        List.of(victim, watcher).forEach(bot -> bot.downlink("loss=100%"));
        victim.edit(player -> {
            player.kill();
            player.set(X, 103_000);
            player.respawn();
        });
        Set<Integer> places = new HashSet<>();
        for (int tick = 0; tick < 60; tick++) {
            if (tick == 10) {
                List.of(victim, watcher).forEach(bot -> bot.downlink("delay=20ms"));
            }
            match.advance(1);
            places.add(victim.scene().self().x());
            places.add(watcher.scene().others().get(0).x());
        }
        assertThat(places).containsExactlyInAnyOrder(100_000, 103_000);
        assertThat(match.metric("rollbacks")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"240, 550", "240, 3000", "60, 2500"})
    void aCorrectionIsShownAndCountedAtAnyRoundTrip(int tickRate, int delayMillis, MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).tickRate(tickRate).start();
        TestBot bot = match.bot().link("delay=100ms").join();
        bot.link("delay=100ms,ramp=" + (delayMillis - 100) + "ms/20s@1s");
        match.advance(seconds(40));
        match.resetMetrics();

        bot.edit(player -> player.add(X, 5000));
        match.advance(millis(delayMillis + 2000L));

        assertThat(bot.scene().self().x()).isEqualTo(105_000);
        assertThat(bot.metric("rollbacks")).isEqualTo(1);
        assertThat(bot.metric("rtt_ms.p50")).isCloseTo(2.0 * delayMillis, within(60.0));
    }

    @Test
    void aPlayerWhomTheRulesHoldBackIsDrawnNearTheWallAndNeverSnaps(MatchBuilder builder) {
        Schema schema = Schema.builder(Arena.PLAYER, Arena.INPUT, 6).build();
        Function<World, Rules> wall =
                world -> ToyGame.ticking(() -> world.players().forEach(player -> player.set(X, 0)));
        Match match = builder.game(ToyGame.factory(
                        "toy", () -> new ToyGame(schema, (player, input) -> player.add(X, 80), wall)))
                .start();
        TestBot bot = match.bot().join();

        for (int tick = 0; tick < 600; tick++) {
            match.advance(1);
            assertThat(bot.scene().self().x()).isLessThan(800);
        }
        assertThat(bot.metric("rollbacks")).isGreaterThan(200);
        assertThat(bot.metric("snaps")).isZero();
    }

    @Test
    void aPlayerWithAnEmptyTankIsNotGuessedToFly(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot flier = match.bot().behavior(new Script().set(JET, 1)).join();
        TestBot watcher = match.bot().join();
        match.advance(seconds(8));
        int ground = flier.onServer().y();

        watcher.downlink("loss=100%");
        match.advance(millis(340));

        assertThat(watcher.metric("extrapolated_pct")).isPositive();
        assertThat(watcher.scene().others().get(0).y()).isEqualTo(ground);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 500})
    void aRocketThatEndsDuringAGapIsNotDrawnBeyondTheWall(int backMillis, MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE + "wall = [{ x = 112, y = 0, width = 0.2, height = 9 }]")
                .start();
        TestBot bot = match.bot()
                .options(ClientOptions.defaults().withBackTime(millis(backMillis)))
                .join();
        warmUp(match);
        bot.controls().trigger(Arena.FIRE);
        match.advanceUntil(
                "the rocket nears the wall",
                seconds(1),
                () -> bot.world().entities(Arena.ROCKET).stream().anyMatch(rocket -> rocket.x() > 110_000));
        IntSummaryStatistics drawn = new IntSummaryStatistics();

        for (int tick = 0; tick < 90; tick++) {
            bot.downlink(tick < 18 ? "loss=100%" : "none");
            match.advance(1);
            bot.scene().entities(Arena.ROCKET).forEach(rocket -> drawn.accept(rocket.x()));
        }

        assertThat(drawn.getMax()).isBetween(109_000, 112_000);
    }

    @Test
    void aClientKnowsItsRoundTripLossAndBufferDepth(MatchBuilder builder) {
        Match match = builder.inputBuffer(3).start();
        TestBot bot =
                match.bot().link("delay=40ms").downlink("delay=40ms,loss=20%").join();

        match.advance(seconds(15));

        ClientCore client = Backstage.client(bot);
        assertThat(client.session().roundTrip()).isBetween(millis(80), millis(115));
        assertThat(client.lossFraction()).isBetween(0.12, 0.28);
        assertThat(client.session().bufferDepth()).isEqualTo(millis(50));
    }

    @Test
    void aClientSeesNoHiddenField(Match match) {
        TestBot flier = match.bot().behavior(new Script().set(JET, 1)).join();
        TestBot watcher = match.bot().join();
        match.advance(seconds(1));

        assertThat(flier.scene().self().get(FUEL)).isLessThan(FUEL.max() / 2);
        assertThat(watcher.scene().others().get(0).get(FUEL)).isEqualTo(FUEL.initial());
        assertThat(watcher.scene().others().get(0).is(JET)).isTrue();
    }
}
