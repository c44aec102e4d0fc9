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
import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.game.EntityView;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random rates, links, clocks, joins, leaves and pauses, then a healed phase in which every client must converge on the
 * server. {@code -Dchaos.seeds=5000} runs more, {@code -Dchaos.first=N} starts at a seed, and {@code -Dchaos.hours=24}
 * lengthens the long match.
 */
class ChaosTest {
    private static final List<String> BEHAVIORS = List.of("fighter", "fighter", "runner", "gunner", "cheater");
    private static final List<Integer> TICK_RATES = List.of(10, 30, 60, 60, 64, 128, 240);
    private static final List<Integer> COOLDOWNS_MILLIS = List.of(100, 400, 1000);
    private static final List<Integer> FRAME_RATES = List.of(15, 25, 60, 144);

    static LongStream seeds() {
        long first = Long.getLong("chaos.first", 1);
        return LongStream.range(first, first + Long.getLong("chaos.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyClientConvergesAndNoBoundIsBroken(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int tickRate = any(TICK_RATES, random);
        Duration cooldown = millis(any(COOLDOWNS_MILLIS, random));
        SpyArena spy = new SpyArena();
        try (Match match = Match.builder()
                .seed(seed)
                .game(spy)
                .gameConfig("launcher.cooldown = '" + cooldown.toMillis() + "ms'")
                .roomSize(2 + random.nextInt(6))
                .tickRate(tickRate)
                .snapshotRate(Math.min(tickRate, 10 + random.nextInt(51)))
                .start()) {
            List<TestBot> present = new ArrayList<>();
            List<TestBot> cheaters = new ArrayList<>();
            for (int round = 0; round < 50; round++) {
                if (present.size() < 3 || random.nextInt(8) == 0) {
                    String behavior = any(BEHAVIORS, random);
                    present.add(bot(match, random)
                            .behavior(behavior)
                            .link(link(random, 0))
                            .connect());
                    cheaters.addAll(
                            behavior.equals("cheater")
                                    ? present.subList(present.size() - 1, present.size())
                                    : List.of());
                } else if (random.nextInt(12) == 0) {
                    present.remove(random.nextInt(present.size())).leave();
                } else {
                    disturb(match, any(present, random), random);
                }
                match.advance(millis(1 + random.nextInt(666)));
            }
            cheaters.forEach(TestBot::leave);
            present.removeAll(cheaters);
            heal(match, present);

            present.forEach(ChaosTest::assertConverged);
            spy.assertShotBound(Ticks.covering(cooldown, tickRate), tickRate / 4);
            assertThat(spy.mostStepsInOneTick).isLessThanOrEqualTo(1);
            assertThat(match.metric("shots_unasked")).isZero();
            assertThat(Backstage.server(match).core().players()).isEqualTo(present.size());
            assertThat(Backstage.server(match).core().netcode().counters().dropped(DropReason.BAD_MESSAGE))
                    .isZero();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("repeat with -Dchaos.first=" + seed + " -Dchaos.seeds=1: " + e, e);
        }
    }

    @Test
    void afterHoursOfChaosTheLastMinutesAreAsGoodAsTheFirst() {
        long seed = Long.getLong("chaos.first", 1);
        SplittableRandom random = new SplittableRandom(seed);
        try (Match match = Match.builder().seed(seed).start()) {
            List<TestBot> bots = Stream.generate(
                            () -> bot(match, random).behavior("fighter").join())
                    .limit(3)
                    .toList();
            Map<String, Double> first = fiveMinutesOnLte(match, bots);
            for (long end = match.ticks() + Long.getLong("chaos.hours", 3) * 3600 * 60; match.ticks() < end; ) {
                disturb(match, any(bots, random), random);
                match.advance(seconds(3 + random.nextInt(20)));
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

    private static BotBuilder bot(Match match, SplittableRandom random) {
        BotBuilder bot = match.bot()
                .game(new ArenaFactory())
                .options(ClientOptions.defaults()
                        .withInputRate(15 + random.nextInt(46))
                        .withEventsAtSceneTime(random.nextBoolean()));
        return random.nextBoolean() ? bot.frameRate(any(FRAME_RATES, random)) : bot;
    }

    private static void disturb(Match match, TestBot bot, SplittableRandom random) {
        long nowMillis = Backstage.nowNanos(match) / 1_000_000;
        switch (random.nextInt(11)) {
            case 0 -> match.pauseServer(millis(random.nextInt(1500)));
            case 1 -> bot.suspend(millis(random.nextInt(3000)));
            case 2 -> bot.clockRate(0.99 + 0.02 * random.nextDouble());
            case 3 -> bot.link("outage=" + (1 + random.nextInt(2500)) + "ms@" + nowMillis + "ms");
            case 4 -> {
                if (bot.state() == ClientState.PLAYING) {
                    bot.changeAddress();
                }
            }
            case 5 -> bot.uplink(link(random, nowMillis));
            case 6 -> bot.downlink(link(random, nowMillis));
            case 7 -> bot.downlink(link(random, nowMillis) + ",rate=" + (24 + random.nextInt(100)) + "kbit");
            default -> bot.link(link(random, nowMillis));
        }
    }

    private static String link(SplittableRandom random, long nowMillis) {
        return "delay=" + random.nextInt(300) + "ms,jitter=" + random.nextInt(200) + "ms,loss=" + random.nextInt(25)
                + "%,burst=" + (1 + random.nextInt(3)) + ",duplicate=" + random.nextInt(10) + "%,reorder="
                + random.nextInt(10) + "%,stall=" + (1 + random.nextInt(400)) + "ms/" + (1 + random.nextInt(4)) + "s"
                + (random.nextInt(3) > 0
                        ? ""
                        : ",ramp=" + (random.nextInt(600) - 300) + "ms/" + (1 + random.nextInt(10)) + "s@" + nowMillis
                                + "ms");
    }

    private static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void heal(Match match, List<TestBot> bots) {
        for (TestBot bot : bots) {
            bot.link("delay=10ms");
            bot.clockRate(1);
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
