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

import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client draws of its own player and of the others. */
@ExtendWith(BackblastExtension.class)
class PredictionTest {
    @Test
    void aCleanLinkNeverRollsBack(Match match) {
        match.bot().behavior("runner").link("delay=50ms").join(16);
        match.advance(seconds(60));
        assertThat(match.metrics())
                .containsEntry("rollbacks", 0.0)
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
