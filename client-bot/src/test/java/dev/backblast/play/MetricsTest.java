package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A metric that stays put when its fault is injected proves nothing. */
@ExtendWith(BackblastExtension.class)
class MetricsTest {
    @ParameterizedTest(name = "{0} rises with {2} {3}")
    @CsvSource(delimiter = '|', textBlock = """
            rtt_ms.p50           | runner | delay=80ms       | none              | 80
            input_wait_ms.mean   | runner | jitter=100ms     | none              | 20
            buffer_depth_ms.mean | runner | jitter=100ms     | none              | 20
            input_starved_pct    | runner | outage=300ms@8s  | none              | 1.5
            rollbacks            | runner | outage=900ms@8s  | none              | 50
            snaps                | runner | outage=5s@6s     | outage=5s@6s      | 2
            self_error_m.p99     | runner | outage=900ms@8s  | none              | 0.05
            extrapolated_pct     | runner | none             | outage=200ms@8s   | 0.5
            glitch_pct           | runner | none             | outage=1s@8s      | 3
            frozen_pct           | runner | none             | outage=1s@8s      | 3
            view_off_pct         | runner | none             | stall=400ms/3s    | 1
            view_error_m.p99     | runner | none             | stall=400ms/3s    | 0.5
            event_late_ms.max    | gunner | none             | stall=400ms/3s    | 200
            shot_visible_ms.p50  | gunner | delay=100ms      | delay=100ms       | 300
            shots_ghost          | gunner | outage=3s@8s     | none              | 4
            bots_dropped         | runner | none             | outage=20s@6s     | 7
            up_bytes_per_s       | runner | delay=200ms      | none              | 2200
            down_bytes_per_s     | runner | delay=200ms      | none              | 2300
            """)
    void aMetricPassesABoundWithItsFaultAndNotWithout(
            String metric, String behavior, String uplink, String downlink, double bound, MatchBuilder builder) {
        assertThat(measure(builder.start(), metric, behavior, "none", "none")).isLessThan(bound);
        assertThat(measure(builder.start(), metric, behavior, uplink, downlink)).isGreaterThan(bound);
    }

    @Test
    void anExtraStepShowsInStepsPerTick(MatchBuilder builder) {
        Match match = builder.start();
        TestBot bot = match.bot().join();
        warmUp(match);

        for (int tick = 0; tick < 300; tick++) {
            bot.edit(player -> ((Row) player).move(match.game(), FrameSurroundings.forClient(Bots.ARENA.layout())));
            match.advance(1);
        }

        assertThat(bot.metric("steps_per_tick")).isGreaterThan(1.7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lte", "congested", "delay=40ms,stall=400ms/3s"})
    void theViewErrorAgreesWithTheServersOwnWorld(String link, MatchBuilder builder) {
        SpyArena spy = new SpyArena();
        Map<Long, List<EntityView>> truth = new HashMap<>();
        spy.afterTick = world -> truth.put(
                world.tick(),
                world.players().stream()
                        .<EntityView>map(player -> ((Row) player).copy())
                        .toList());
        Match match = builder.game(spy).start();
        List<TestBot> bots = match.bot()
                .game(new ArenaFactory())
                .behavior("fighter")
                .link(link)
                .join(12);
        warmUp(match);
        record Look(double tick, int id, int life, int x, int y) {}
        List<Look> looks = new ArrayList<>();
        for (int tick = 0; tick < 2400; tick++) {
            match.advance(1);
            bots.forEach(bot -> bot.scene().others().stream()
                    .filter(EntityView::alive)
                    .forEach(other -> looks.add(new Look(
                            bot.scene().tick(), other.id(), ((DrawnEntity) other).life(), other.x(), other.y()))));
        }
        double measured = match.metric("view_off_pct");
        match.advance(seconds(1));

        DoubleSummaryStatistics off = new DoubleSummaryStatistics();
        for (Look look : looks) {
            List<Row> around = LongStream.of((long) look.tick, (long) look.tick + 1)
                    .mapToObj(tick -> (Row) truth.get(tick).stream()
                            .filter(player -> player.id() == look.id)
                            .findFirst()
                            .orElseThrow())
                    .toList();
            if ((around.get(1).values()[Layout.LIFE] | 1) == (look.life | 1)) {
                int x = Layout.between(around.get(0).x(), around.get(1).x(), look.tick % 1);
                int y = Layout.between(around.get(0).y(), around.get(1).y(), look.tick % 1);
                off.accept(Math.hypot(look.x - x, look.y - y) > 500 ? 100 : 0);
            }
        }
        assertThat(off.getAverage()).isPositive();
        assertThat(measured).isCloseTo(off.getAverage(), within(0.03 + off.getAverage() / 10));
    }

    @Test
    void aShotIsVisibleAfterItsRoundTripAndTheBackTime(Match match) {
        match.bot().behavior("gunner").link("delay=50ms").join(8);
        warmUp(match);
        match.advance(seconds(10));

        assertThat(match.metric("shot_visible_ms.mean")).isBetween(200.0, 200.0 + 2 * 17);
    }

    @Test
    void shotsUnderWayWhenABotLeavesAreNoGhosts(Match match) {
        TestBot bot = match.bot().link("delay=200ms").join();
        bot.controls().trigger(Arena.FIRE);
        match.advance(2);

        bot.leave();

        assertThat(match.metrics()).containsEntry("shots_unsettled", 1.0).containsEntry("shots_ghost", 0.0);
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
