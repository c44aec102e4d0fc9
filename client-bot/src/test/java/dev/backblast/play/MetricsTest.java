package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.game.Field;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A metric that stays put when its fault is injected proves nothing. */
@ExtendWith(BackblastExtension.class)
class MetricsTest {
    @ParameterizedTest(name = "{0} rises with {2} {3}")
    @CsvSource(delimiter = '|', textBlock = """
            rtt_ms.p50           | runner | delay=80ms       | none
            input_wait_ms.mean   | runner | jitter=100ms     | none
            buffer_depth_ms.mean | runner | jitter=100ms     | none
            input_starved_pct    | runner | outage=300ms@8s  | none
            rollbacks            | runner | outage=900ms@8s  | none
            correction_m.count   | runner | outage=900ms@8s  | none
            snaps                | runner | outage=5s@6s     | outage=5s@6s
            extrapolated_pct     | runner | none             | outage=200ms@8s
            glitch_pct           | runner | none             | outage=1s@8s
            shots_ghost          | gunner | outage=3s@8s     | none
            bots_dropped         | runner | none             | outage=20s@6s
            up_bytes_per_s       | runner | delay=200ms      | none
            down_bytes_per_s     | runner | delay=200ms      | none
            """)
    void aMetricRisesWithItsFault(
            String metric, String behavior, String uplink, String downlink, MatchBuilder builder) {
        double clean = measure(builder.start(), metric, behavior, "none", "none");
        assertThat(measure(builder.start(), metric, behavior, uplink, downlink)).isGreaterThan(clean * 1.1);
    }

    @Test
    void theRoundTripIsTheLinksPlusAtMostATickAtEachEnd(Match match) {
        match.bot().link("delay=40ms").join(8);
        match.advance(seconds(5));
        assertThat(match.metric("rtt_ms.p50")).isGreaterThan(79);
        assertThat(match.metric("rtt_ms.max")).isLessThan(80 + 2 * 17 + 1);
    }

    @Test
    void hitsAndKillsAreTheServersOwn(Match match) {
        match.bot().behavior("fighter").link("lte").join(8);
        match.advance(seconds(30));
        match.settle();
        match.advance(seconds(4));
        for (Field score : List.of(Arena.HITS, Arena.KILLS)) {
            int total = match.world().players().stream()
                    .mapToInt(player -> player.get(score))
                    .sum();
            assertThat(match.metric(score.name())).isEqualTo(total).isPositive();
        }
    }

    @Test
    void oneSeedGivesOneRunAndAnotherGivesAnother(MatchBuilder builder) {
        List<Map<String, Double>> runs = LongStream.of(1, 1, 2)
                .mapToObj(seed -> {
                    Match match = builder.seed(seed).start();
                    match.bot().behavior("fighter").link("congested").join(6);
                    match.advance(seconds(10));
                    return match.metrics();
                })
                .toList();
        assertThat(runs.get(0)).isEqualTo(runs.get(1)).isNotEqualTo(runs.get(2));
    }

    private static double measure(Match match, String metric, String behavior, String uplink, String downlink) {
        match.bot().behavior(behavior).uplink(uplink).downlink(downlink).join(8);
        warmUp(match);
        match.advance(seconds(15));
        return match.metric(metric);
    }
}
