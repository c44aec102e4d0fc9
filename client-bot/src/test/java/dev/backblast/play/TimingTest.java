package dev.backblast.play;

import static dev.backblast.arena.Arena.AIM;
import static dev.backblast.arena.Arena.FIRE;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.UP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backblast.game.EntityView;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clocks that hitch, drift, stop and wrap, on either side. */
@ExtendWith(BackblastExtension.class)
class TimingTest {
    @Test
    void aClientThatHitchesHasItsShotsJudgedAndSoonPlaysNormally(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot bot = match.bot().behavior("gunner").link("delay=20ms").join();
        warmUp(match);
        for (int i = 0; i < 4; i++) {
            bot.suspend(millis(250));
            match.advance(millis(250 + 1000));
            double starved = (double) Backstage.counters(match).starvedTicks;
            match.advance(seconds(11));
            assertThat((double) Backstage.counters(match).starvedTicks)
                    .isEqualTo(starved)
                    .isPositive();
        }
        match.settle();
        assertThat(bot.metric("shots_ghost")).isZero();
        assertThat(bot.metric("shots_spawned")).isGreaterThan(47);
    }

    @Test
    void noLatencyStarvesNoPhaseBetweenTheClocks(Match match) {
        long tickNanos = 1_000_000_000 / 60;
        // All round the tick, and nanosecond by nanosecond across the instant at which the server reads its socket.
        LongStream.concat(LongStream.range(1, 16).map(i -> i * tickNanos / 16), LongStream.range(-4, 16))
                .forEach(phase ->
                        match.bot().behavior("runner").connect().suspend(Duration.ofNanos(2 * tickNanos + phase)));
        warmUp(match);
        match.advance(seconds(15));

        assertThat(match.metric("bots_connected")).isEqualTo(35);
        assertThat(match.metric("input_starved_pct")).isZero();
    }

    @Test
    void nothingChangesWhenCountersWrapOrAnEntityIdlesThroughThem(MatchBuilder builder) {
        // Every counter starts just below its wrap. This goes all the way round the widest of them once more.
        Match match = builder.gameConfig(RANGE.replace("damage", "cooldown = \"100ms\"\ndamage"))
                .start();
        TestBot idle = match.bot().link("delay=10ms").join();
        TestBot gunner = match.bot()
                .link("delay=10ms")
                .behavior((scene, controls) -> {
                    controls.set(AIM, UP);
                    controls.trigger(FIRE);
                })
                .join();
        idle.edit(player -> player.set(X, 20_000));
        warmUp(match);
        match.advance(70_000);
        match.settle();

        assertThat(gunner.metric("shots_spawned")).isCloseTo(70_000 / 6.0, within(3.0));
        assertThat(match.metrics())
                .containsEntry("shots_ghost", 0.0)
                .containsEntry("shots_unasked", 0.0)
                .containsEntry("rollbacks", 0.0)
                .containsEntry("glitch_pct", 0.0)
                .containsEntry("input_starved_pct", 0.0);
        assertThat(gunner.scene().others())
                .singleElement()
                .extracting(EntityView::x)
                .isEqualTo(20_000);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.99, 1.01})
    void aClockThatIsOnePercentOffKeepsBufferAndBackTimeBounded(double rate, Match match) {
        TestBot bot = match.bot().behavior("runner").link("delay=25ms").join();
        bot.clockRate(rate);
        warmUp(match);
        for (int i = 0; i < 30; i++) {
            match.advance(seconds(10));
            assertThat(Backstage.depthMillis(match, bot)).isLessThan(51);
            assertThat(bot.world().tick() - bot.scene().tick()).isBetween(5.0, 11.0);
        }
        assertThat(bot.metric("input_wait_ms.max")).isLessThan(70);
        assertThat(bot.metric("input_starved_pct")).isLessThan(1);
    }

    @ParameterizedTest
    @CsvSource({"60, 0.999, 16", "60, 0.99, 4", "60, 1.01, 4", "10, 0.99, 8", "240, 0.99, 3", "240, 1.01, 3"})
    void aDriftingClockPlaysItsLastMinuteLikeItsFirst(int tickRate, double rate, int minutes, MatchBuilder builder) {
        Match match = builder.tickRate(tickRate).start();
        match.bot().behavior("runner").link("lte").join().clockRate(rate);
        match.advance(seconds(30));
        match.resetMetrics();
        int minute = 60 * Math.max(60, tickRate); // Fewer ticks than that leave the figures to chance.
        match.advance(minute);
        double firstWait = match.metric("input_wait_ms.mean");

        match.advance(seconds(60L * (minutes - 2)));
        match.resetMetrics();
        match.advance(minute);

        assertThat(match.metric("input_starved_pct")).isLessThan(3);
        assertThat(match.metric("input_wait_ms.mean")).isCloseTo(firstWait, withinPercentage(35));
    }

    @Test
    void aLongSuspensionCostsOneResync(Match match) {
        TestBot bot = match.bot().behavior("runner").link("delay=30ms").join();
        warmUp(match);
        bot.suspend(seconds(6));
        match.advance(seconds(8));
        assertThat(bot.metric("snaps")).isEqualTo(1);
        assertThat(bot.metric("rollbacks")).isLessThanOrEqualTo(2);

        match.resetMetrics();
        match.advance(seconds(5));
        assertThat(bot.metric("rollbacks")).isZero();
        assertThat(bot.metric("input_starved_pct")).isZero();
        assertThat(bot.metric("input_wait_ms.max")).isZero();
    }

    @Test
    void aPausedServerCatchesUpALittleAndDropsNobody(Match match) {
        match.bot().behavior("runner").link("broadband").join(4);
        warmUp(match);
        long before = Backstage.counters(match).ticks;
        match.pauseServer(seconds(2));
        match.advance(seconds(2));
        assertThat(Backstage.counters(match).ticks - before).isEqualTo(15);
        assertThat(Backstage.counters(match).skippedTicks).isEqualTo(105);

        match.advance(seconds(2));
        match.resetMetrics();
        match.advance(seconds(5));
        assertThat(match.metric("bots_dropped")).isZero();
        assertThat(match.metric("glitch_pct")).isZero();
        assertThat(match.metric("input_wait_ms.mean")).isLessThan(20);
        assertThat(match.metric("input_starved_pct")).isLessThan(1.5);
    }

    @ParameterizedTest
    @ValueSource(longs = {3600, -3600})
    void aStepOfTheWallClockGoesUnnoticed(long stepSeconds, MatchBuilder builder) {
        Match stepped = builder.start();
        Match steady = builder.start();
        for (Match match : List.of(stepped, steady)) {
            match.bot().behavior("fighter").link("wifi").join(4);
            Backstage.server(match).stepWallClock(match == stepped ? stepSeconds : 0);
            match.advance(seconds(15));
        }
        assertThat(stepped.metrics()).isEqualTo(steady.metrics()).containsEntry("bots_dropped", 0.0);
    }

    @Test
    void coarseTimersKeepTheMeanTickRate(Match match) {
        Backstage.server(match).setTimerGrain(15_600_000);
        match.bot().behavior("runner").link("lan").join(4);
        warmUp(match);
        match.advance(seconds(60));

        assertThat(Backstage.counters(match).ticks).isCloseTo(match.ticks(), within(1L));
        assertThat(match.metric("input_starved_pct")).isLessThan(2);
    }

    @ParameterizedTest
    @CsvSource({"10, 10", "30, 7", "64, 20", "128, 64", "240, 30"})
    void otherRatesPlayAsWell(int tickRate, int snapshotRate, MatchBuilder builder) {
        Match match = builder.tickRate(tickRate).snapshotRate(snapshotRate).start();
        match.bot().behavior("gunner").link("broadband").join(4);
        warmUp(match);
        match.advance(seconds(15));
        match.settle();

        assertThat(match.metric("shots_spawned")).isGreaterThan(30);
        assertThat(match.metric("shots_ghost")).isZero();
        assertThat(match.metric("input_starved_pct")).isLessThan(3);
        assertThat(match.metric("glitch_pct")).isLessThan(0.1);
    }
}
