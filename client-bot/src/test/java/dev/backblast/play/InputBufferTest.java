package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The buffer is as deep as the link needs, and no deeper. */
@ExtendWith(BackblastExtension.class)
class InputBufferTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lan                       | 0.1 |   3 |  700
            broadband                 | 1.5 |   8 | 1200
            wifi                      | 2.5 |  30 | 2000
            lte                       | 3   |  40 | 2000
            congested                 | 3   |  80 | 2000
            delay=40ms,stall=200ms/2s | 3   | 200 | 2000
            delay=40ms,jitter=200ms   | 3   | 200 | 2000
            """)
    void fightersMeetTheQualityTargets(String link, double starved, double waitMillis, double rollbacks, Match match) {
        match.bot().behavior("fighter").link(link).join(16);
        match.advance(seconds(10));
        match.resetMetrics();
        match.advance(seconds(120));
        match.settle();

        assertThat(match.metric("input_starved_pct")).isLessThanOrEqualTo(starved);
        assertThat(match.metric("input_wait_ms.mean")).isLessThanOrEqualTo(waitMillis);
        assertThat(match.metric("rollbacks")).isLessThan(rollbacks);
        assertThat(match.metric("view_off_pct")).isLessThan(0.2);
        assertThat(match.metric("kills")).isPositive();
        assertThat(match.metrics())
                .containsEntry("shots_ghost", 0.0)
                .containsEntry("shots_unasked", 0.0)
                .containsEntry("bots_dropped", 0.0);
    }

    @Test
    void aLostPacketLeavesNoGap(MatchBuilder builder) {
        Match match = builder.inputBuffer(15).start();
        match.bot().behavior("runner").uplink("loss=30%").join(4);
        match.advance(seconds(3));
        warmUp(match);
        match.advance(seconds(20));

        assertThat(match.metric("input_starved_pct")).isZero();
        assertThat(match.metric("rollbacks")).isZero();
    }

    @Test
    void theBufferDeepensAndShrinksWithoutDroppingAnInput(Match match) {
        TestBot bot = match.bot().behavior("runner").link("delay=30ms").join();
        warmUp(match);
        assertThat(Backstage.depthMillis(match, bot)).isZero();
        bot.uplink("delay=30ms,stall=150ms/1s");
        match.advance(seconds(15));
        assertThat(Backstage.depthMillis(match, bot)).isBetween(100.0, 200.0);

        bot.uplink("delay=30ms");
        match.advance(seconds(1));
        match.resetMetrics();
        match.advance(seconds(15));
        assertThat(Backstage.depthMillis(match, bot)).isZero();
        assertThat(bot.metric("rollbacks")).isZero();
        assertThat(Backstage.counters(match).reanchors).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"delay=20ms,outage=500ms@20s", "lte,outage=500ms@20s"})
    void anOutageIsNotJitter(String link, Match match) {
        match.bot().behavior("runner").link(link).join(16);
        warmUp(match);
        match.advanceUntil("the outage is near", seconds(20), () -> match.ticks() == 19 * 60);
        double before = match.metric("input_wait_ms.mean");
        match.advance(seconds(3));
        match.resetMetrics();
        match.advance(seconds(3));

        assertThat(match.metric("input_wait_ms.mean")).isCloseTo(before, within(6.0));
    }

    @ParameterizedTest
    @CsvSource({"20, 60", "20, 150", "20, 600", "600, 20", "150, 20"})
    void aNewRouteIsFollowed(int fromMillis, int toMillis, Match match) {
        TestBot bot = match.bot()
                .behavior("runner")
                .link("delay=" + fromMillis + "ms")
                .join();
        warmUp(match);
        bot.link("delay=" + toMillis + "ms");
        match.advance(seconds(6));
        match.resetMetrics();
        match.advance(seconds(4));

        assertThat(bot.metric("input_starved_pct")).isZero();
        assertThat(bot.metric("input_wait_ms.mean")).isLessThan(35);
        assertThat(bot.metric("rollbacks")).isZero();
    }

    @Test
    void aDelayThatRisesSteadilyHardlyStarves(Match match) {
        match.bot().behavior("runner").link("delay=20ms,ramp=200ms/8s@10s").join(16);
        match.advanceUntil("the rise begins", seconds(10), () -> match.ticks() == 600);
        match.resetMetrics();

        match.advance(seconds(9));

        assertThat(match.metric("rtt_ms.max")).isGreaterThan(430);
        assertThat(match.metric("input_starved_pct")).isLessThan(3);
    }

    @Test
    void botsRecoverFromAQueueOfSeveralSeconds(Match match, @TempDir Path folder) throws IOException {
        StringBuilder trace = new StringBuilder("time_ms,delay_ms\n");
        for (int millis = 0; millis <= 8000; millis += 50) {
            trace.append(millis)
                    .append(',')
                    .append(Math.max(15, 4000 - millis / 2))
                    .append('\n');
        }
        Path file = Files.writeString(folder.resolve("queue.csv"), trace);
        List<TestBot> bots = match.bot().behavior("runner").link("delay=15ms").join(8);
        warmUp(match);
        bots.forEach(bot -> bot.link("trace=" + file));
        match.advance(seconds(12));
        assertThat(match.metric("input_starved_pct")).isGreaterThan(20);

        bots.forEach(bot -> bot.link("delay=15ms"));
        match.advance(seconds(10));
        match.resetMetrics();
        match.advance(seconds(3));
        assertThat(match.metric("bots_dropped")).isZero();
        assertThat(match.metric("input_starved_pct")).isLessThan(2);
        assertThat(match.metric("glitch_pct")).isZero();
    }
}
