package dev.backblast.play;

import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A link that cannot carry every snapshot is sent fewer, and any other is sent them all. */
@ExtendWith(BackblastExtension.class)
class ThinLinkTest {
    @Test
    void playGoesOnAtFewerSnapshots(Match match) {
        playOnAThinLink(match);

        assertThat(match.metric("snapshots_per_s")).isBetween(12.0, 25.0);
        assertThat(match.metric("rtt_ms.p95")).isLessThan(400);
        assertThat(match.metric("frozen_pct")).isLessThan(0.1);
        assertThat(match.metric("shots_ghost")).isZero();
    }

    @Test
    void theFullRateReturnsAfterAQueueOnTheUplinkMisledThePacer(MatchBuilder builder) {
        Match match = builder.seed(1).start();
        match.bot().behavior("fighter").join(15);
        TestBot bot = match.bot().behavior("fighter").link("delay=20ms").join();
        match.advance(seconds(5));
        bot.uplink("delay=20ms,rate=20kbit");
        match.advance(seconds(5));
        bot.uplink("delay=20ms");
        match.advance(seconds(7));

        match.resetMetrics();
        match.advance(seconds(1));

        assertThat(bot.metric("snapshots_per_s")).isGreaterThan(28);
    }

    @ParameterizedTest
    @CsvSource({"34kbit, 240", "34kbit, 1500", "48kbit, 1500", "48kbit, 6000", "64kbit, 3000"})
    void aThinUplinkRecoversFromAStall(String rate, int stallMillis, Match match) {
        match.bot().behavior("fighter").join(15);
        TestBot bot = match.bot()
                .behavior("fighter")
                .uplink("delay=20ms,rate=" + rate + ",stall=" + stallMillis + "ms@10s")
                .join();
        match.advance(millis(30_000L + stallMillis));
        match.resetMetrics();
        match.advance(seconds(20));
        assertThat(bot.metric("rtt_ms.p95")).isLessThan(150);
        assertThat(bot.metric("input_starved_pct")).isLessThan(3);
        assertThat(bot.metric("shots_ghost")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"delay=20ms,rate=12kbit", "delay=20ms,rate=16kbit", "lte,rate=24kbit", "congested,rate=16kbit"})
    void aThinUplinkIsSentFewerPacketsAndLosesNoShot(String uplink, Match match) {
        match.bot().behavior("fighter").join(3);
        TestBot bot = match.bot().behavior("fighter").uplink(uplink).join();
        match.advance(seconds(30));
        assertThat(bot.metric("shots_ghost")).isZero();
        match.resetMetrics();
        match.advance(seconds(120));
        match.settle();

        assertThat(bot.metric("shots_spawned")).isGreaterThan(30);
        assertThat(bot.metric("shots_ghost")).isZero();
        assertThat(bot.metric("rtt_ms.p95")).isLessThan(bot.metric("rtt_ms.min") + 350);

        bot.uplink("delay=20ms");
        match.advance(seconds(40));
        match.resetMetrics();
        match.advance(seconds(10));
        assertThat(bot.metric("rtt_ms.count"))
                .as("one for each snapshot, at the full rate")
                .isGreaterThan(290);
        assertThat(bot.metric("input_wait_ms.mean")).isLessThan(20);
    }

    @Test
    void withoutPacingTheLinkDrowns(MatchBuilder builder) {
        Match match = builder.snapshotPacing(false).start();
        playOnAThinLink(match);

        assertThat(match.metric("rtt_ms.p50")).isGreaterThan(3000);
    }

    @ParameterizedTest
    @CsvSource({"96kbit, 1500", "56kbit, 1500", "96kbit, 6000"})
    void aBlockedLinkIsSentNoMoreAndSoonDrains(String rate, int blockMillis, Match match) {
        match.bot().behavior("fighter").join(15);
        TestBot bot = match.bot()
                .behavior("fighter")
                .downlink("delay=20ms,rate=" + rate + ",stall=" + blockMillis + "ms@10s")
                .join();
        IntSummaryStatistics bytes = new IntSummaryStatistics();
        match.advanceUntil("three seconds are left", seconds(10), () -> match.ticks() == 420);
        Backstage.eavesdrop(bot, bytes);
        match.advance(seconds(3));
        long usual = bytes.getSum();

        match.advance(seconds(3));
        assertThat((double) bytes.getSum() - usual).isLessThan(1.15 * usual);
        match.advance(millis(blockMillis + 2000L));
        match.resetMetrics();
        for (int tick = 0; tick < 600; tick++) {
            match.advance(1);
            assertThat(Backstage.queueMillis(match, bot)).isLessThan(100);
        }
        assertThat(bot.metric("snapshots_per_s")).isGreaterThan(28);
    }

    @Test
    void aConnectionOutlastsAQueueThatIsLongerThanItsTimeout(MatchBuilder builder) {
        Match match = builder.snapshotRate(60).start();
        match.bot().behavior("fighter").join(31);
        TestBot bot = match.bot().link("delay=300ms,jitter=150ms").join();
        match.advance(seconds(10));

        bot.downlink("delay=300ms,jitter=150ms,rate=16kbit");
        match.advanceUntil("the queue is long", seconds(5), () -> Backstage.queueMillis(match, bot) > 10_000);
        match.advanceUntil("it has gone", seconds(60), () -> Backstage.queueMillis(match, bot) < 500);

        assertThat(bot.endReason()).isNullOrEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "congested",
                "jitter=200ms",
                "loss=50%",
                "delay=700ms",
                "delay=40ms,stall=400ms/1s",
                "delay=300ms,jitter=200ms,loss=25%,burst=3,reorder=10%",
                "lte,rate=1mbit"
            })
    void aLinkWithRoomToSpareKeepsTheFullRate(String link, Match match) {
        TestBot bot = match.bot().behavior("runner").link(link).join(4).get(0);
        warmUp(match);
        List<Integer> lengths = new ArrayList<>();
        Backstage.eavesdrop(bot, lengths::add);

        match.advance(seconds(60));

        // Keep-alives and path challenges are shorter than any snapshot.
        assertThat(lengths).filteredOn(length -> length > 28).hasSizeBetween(1790, 1800);
    }

    @Test
    void theFullRateReturnsWhenTheLinkWidens(Match match) {
        List<TestBot> bots = playOnAThinLink(match);

        bots.forEach(bot -> bot.downlink("delay=20ms,rate=1mbit"));
        match.advance(seconds(8));
        match.resetMetrics();
        match.advance(seconds(5));

        assertThat(match.metric("snapshots_per_s")).isGreaterThan(29.9);
    }

    @ParameterizedTest
    @ValueSource(ints = {800, 2500})
    void thePictureNeverJumpsWhileAQueueDrains(int blockMillis, MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).snapshotPacing(false).start();
        match.bot().behavior("runner").join(15);
        TestBot bot = match.bot()
                .downlink("delay=20ms,rate=128kbit,stall=" + blockMillis + "ms@5s")
                .join();
        match.advance(seconds(4));

        for (int frame = 0; frame < 1500; frame++) {
            double before = bot.scene().tick();
            match.advance(1);
            assertThat(bot.scene().tick() - before).isLessThan(1.6);
        }
        assertThat(bot.world().tick() - bot.scene().tick()).isLessThan(10);
    }

    private static List<TestBot> playOnAThinLink(Match match) {
        List<TestBot> bots = match.bot()
                .behavior("fighter")
                .downlink("delay=20ms,rate=32kbit")
                .join(16);
        warmUp(match);
        match.advance(seconds(25));
        return bots;
    }
}
