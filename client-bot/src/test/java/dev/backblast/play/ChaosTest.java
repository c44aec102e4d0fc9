package dev.backblast.play;

import static dev.backblast.arena.Arena.DEATHS;
import static dev.backblast.arena.Arena.HEALTH;
import static dev.backblast.arena.Arena.HITS;
import static dev.backblast.arena.Arena.KILLS;
import static dev.backblast.arena.Arena.ROCKET;
import static dev.backblast.arena.Arena.VX;
import static dev.backblast.arena.Arena.VY;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.arena.Arena.Y;
import static dev.backblast.play.Fixtures.IDLE;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientState;
import dev.backblast.game.EntityView;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The arena under {@link Chaos}, with joins and leaves, then a healed phase in which every client must converge on the
 * server. {@code -Dchaos.hours=24} lengthens the long match.
 */
class ChaosTest {
    private static final List<String> BEHAVIORS = List.of("fighter", "fighter", "runner", "gunner", "cheater");
    private static final List<Integer> COOLDOWNS_MILLIS = List.of(100, 400, 1000);

    static LongStream seeds() {
        return Chaos.seeds(12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyClientConvergesAndNoBoundIsBroken(long seed) {
        Chaos chaos = new Chaos(seed);
        Duration cooldown = millis(chaos.any(COOLDOWNS_MILLIS));
        SpyArena spy = new SpyArena();
        MatchBuilder builder = Match.builder()
                .game(spy)
                .gameConfig("launcher.cooldown = '" + cooldown.toMillis() + "ms'")
                .roomSize(2 + chaos.random.nextInt(6));
        chaos.play(builder, match -> {
            List<TestBot> present = comeAndGo(match, chaos);
            heal(match, present);

            present.forEach(ChaosTest::assertConverged);
            spy.assertShotBound(cooldown.toMillis() * chaos.tickRate / 1e3, chaos.tickRate / 4);
            assertThat(spy.mostStepsInOneTick).isLessThanOrEqualTo(1);
            assertThat(match.metric("shots_unasked")).isZero();
            assertThat(Backstage.server(match).core().players()).isEqualTo(present.size());
            assertThat(Backstage.server(match).core().netcode().counters().dropped(DropReason.BAD_MESSAGE))
                    .isZero();
        });
    }

    @Tag("long")
    @Test
    void afterHoursOfChaosTheLastMinutesAreAsGoodAsTheFirst() {
        Chaos chaos = new Chaos(Chaos.firstSeed());
        try (Match match = Match.builder().seed(Chaos.firstSeed()).start()) {
            List<TestBot> bots = Stream.generate(
                            () -> chaos.bot(match).behavior("fighter").join())
                    .limit(3)
                    .toList();
            Map<String, Double> first = fiveMinutesOnLte(match, bots);
            for (long end = match.ticks() + Long.getLong("chaos.hours", 3) * 3600 * 60; match.ticks() < end; ) {
                chaos.disturb(match, chaos.any(bots));
                match.advance(seconds(3 + chaos.random.nextInt(20)));
            }
            Map<String, Double> last = fiveMinutesOnLte(match, bots);

            assertThat(last)
                    .containsEntry("bots_dropped", 0.0)
                    .containsEntry("shots_ghost", 0.0)
                    .containsEntry("shots_unasked", 0.0);
            assertThat(last.get("view_off_pct")).isLessThan(0.2);
            for (String metric : List.of(
                    "input_starved_pct",
                    "input_wait_ms.mean",
                    "rtt_ms.p95",
                    "snapshots_per_s",
                    "shot_visible_ms.p50")) {
                assertThat(last.get(metric)).as(metric).isCloseTo(first.get(metric), withinPercentage(20));
            }
        }
    }

    private static Map<String, Double> fiveMinutesOnLte(Match match, List<TestBot> bots) {
        for (int i = 0; i < bots.size(); i++) {
            bots.get(i).link("lte");
            bots.get(i).clockRate(1 + (i - 1) * 1e-4);
        }
        match.advance(seconds(60));
        match.resetMetrics();
        match.advance(seconds(300));
        return match.metrics();
    }

    /** Returns the honest bots that have stayed. */
    private static List<TestBot> comeAndGo(Match match, Chaos chaos) {
        List<TestBot> present = new ArrayList<>();
        List<TestBot> cheaters = new ArrayList<>();
        for (int round = 0; round < 50; round++) {
            if (present.size() < 3 || chaos.random.nextInt(8) == 0) {
                String behavior = chaos.any(BEHAVIORS);
                TestBot bot = chaos.bot(match)
                        .game(new ArenaFactory())
                        .behavior(behavior)
                        .link(chaos.link(0))
                        .connect();
                present.add(bot);
                if (behavior.equals("cheater")) {
                    cheaters.add(bot);
                }
            } else if (chaos.random.nextInt(12) == 0) {
                present.remove(chaos.random.nextInt(present.size())).leave();
            } else {
                chaos.disturb(match, chaos.any(present));
            }
            match.advance(millis(1 + chaos.random.nextInt(666)));
        }
        cheaters.forEach(TestBot::leave);
        present.removeAll(cheaters);
        return present;
    }

    private static void heal(Match match, List<TestBot> bots) {
        for (TestBot bot : bots) {
            Chaos.heal(bot);
            bot.behave(IDLE);
        }
        // Long enough for a leaver whose goodbye was lost to time out.
        match.advance(seconds(14));
        match.settle();
        for (TestBot bot : bots) {
            assertThat(bot.state()).as(bot.endReason()).isEqualTo(ClientState.PLAYING);
            // Off any jump pad, which would keep an idle player bouncing.
            bot.edit(player -> player.set(X, 10_000 + 500 * (player.id() % 30)));
        }
        match.advance(seconds(6));
    }

    private static void assertConverged(TestBot bot) {
        List<EntityView> drawn = new ArrayList<>(bot.scene().others());
        drawn.add(bot.scene().self());
        assertThat(drawn.stream().map(ChaosTest::shared))
                .containsExactlyInAnyOrderElementsOf(
                        bot.world().players().stream().map(ChaosTest::shared).toList());
        assertThat(drawn).allMatch(player -> !bot.scene().name(player.id()).isEmpty());
        assertThat(bot.scene().self().get(HITS)).isEqualTo(bot.onServer().get(HITS));
        assertThat(bot.scene().entities(ROCKET)).isEmpty();
        assertThat(Backstage.badMessages(bot)).isZero();
    }

    private static List<Integer> shared(EntityView player) {
        return Stream.concat(
                        Stream.of(player.id()),
                        Stream.of(X, Y, VX, VY, HEALTH, KILLS, DEATHS).map(player::get))
                .toList();
    }
}
