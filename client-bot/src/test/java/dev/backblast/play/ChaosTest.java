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

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.game.EntityView;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random links, joins, leaves and pauses, then a healed phase in which every client must converge on the server.
 * {@code -Dchaos.seeds=5000} runs more, and {@code -Dchaos.first=N} starts at a seed.
 */
class ChaosTest {
    private static final List<String> BEHAVIORS = List.of("fighter", "fighter", "runner", "gunner", "cheater");

    static LongStream seeds() {
        long first = Long.getLong("chaos.first", 1);
        return LongStream.range(first, first + Long.getLong("chaos.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyClientConvergesAndNoBoundIsBroken(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SpyArena spy = new SpyArena();
        try (Match match = Match.builder()
                .seed(seed)
                .game(spy)
                .roomSize(2 + random.nextInt(6))
                .snapshotRate(10 + random.nextInt(51))
                .start()) {
            List<TestBot> present = new ArrayList<>();
            List<TestBot> cheaters = new ArrayList<>();
            for (int round = 0; round < 50; round++) {
                disturb(match, random, present, cheaters);
                match.advance(1 + random.nextInt(40));
            }
            cheaters.forEach(TestBot::leave);
            present.removeAll(cheaters);
            heal(match, present);

            present.forEach(ChaosTest::assertConverged);
            spy.assertShotBound(60, 15);
            assertThat(spy.mostStepsInOneTick).isLessThanOrEqualTo(1);
            assertThat(match.metric("shots_unasked")).isZero();
            assertThat(Backstage.server(match).core().players()).isEqualTo(present.size());
            assertThat(Backstage.server(match).core().netcode().counters().dropped(DropReason.BAD_MESSAGE))
                    .isZero();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("repeat with -Dchaos.first=" + seed + " -Dchaos.seeds=1: " + e, e);
        }
    }

    private static void disturb(Match match, SplittableRandom random, List<TestBot> present, List<TestBot> cheaters) {
        if (present.size() < 3 || random.nextInt(8) == 0) {
            String behavior = BEHAVIORS.get(random.nextInt(BEHAVIORS.size()));
            TestBot bot = match.bot()
                    .game(new ArenaFactory())
                    .behavior(behavior)
                    .link(link(random))
                    .options(ClientOptions.defaults().withInputRate(15 + random.nextInt(46)))
                    .connect();
            present.add(bot);
            if (behavior.equals("cheater")) {
                cheaters.add(bot);
            }
            return;
        }
        TestBot bot = present.get(random.nextInt(present.size()));
        switch (random.nextInt(12)) {
            case 0 -> {
                bot.leave();
                present.remove(bot);
            }
            case 1 -> match.pauseServer(millis(random.nextInt(1500)));
            case 2 -> bot.suspend(millis(random.nextInt(3000)));
            case 3 -> bot.clockRate(0.99 + 0.02 * random.nextDouble());
            case 4 -> bot.link("outage=" + (1 + random.nextInt(2500)) + "ms@" + match.ticks() * 1000 / 60 + "ms");
            case 5 -> {
                if (bot.state() == ClientState.PLAYING) {
                    bot.changeAddress();
                }
            }
            case 6 -> bot.uplink(link(random));
            case 7 -> bot.downlink(link(random));
            default -> bot.link(link(random));
        }
    }

    private static String link(SplittableRandom random) {
        return "delay=" + random.nextInt(300) + "ms,jitter=" + random.nextInt(200) + "ms,loss=" + random.nextInt(25)
                + "%,burst=" + (1 + random.nextInt(3)) + ",duplicate=" + random.nextInt(10) + "%,reorder="
                + random.nextInt(10)
                + "%,stall=" + (1 + random.nextInt(400)) + "ms/" + (1 + random.nextInt(4)) + "s";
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
