package dev.backblast.play;

import static dev.backblast.play.Armoury.FIRE;
import static dev.backblast.play.Armoury.HASTE;
import static dev.backblast.play.Armoury.RELOAD;
import static dev.backblast.play.Armoury.SWAP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.play.Armoury.Deed;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Shots, switches and reloads under {@link Chaos} and long stalls, while the rules kill, respawn and grant haste. Every
 * action must keep its order, its life and its rate, and once the links have healed, its time.
 */
class ArmouryChaosTest {
    private static final List<Integer> COOLDOWNS_MILLIS = List.of(50, 70, 100, 333, 1000, 2000);

    private record Player(TestBot bot, Marksman marksman) {}

    private final Armoury game = new Armoury();

    static LongStream seeds() {
        return Chaos.seeds(12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyActionKeepsItsOrderItsLifeAndItsRate(long seed) {
        Chaos chaos = new Chaos(seed);
        game.cooldown = millis(chaos.any(COOLDOWNS_MILLIS));
        game.hasted = game.cooldown.dividedBy(2 + chaos.random.nextInt(3));
        game.fireDelay = millis(chaos.any(List.of(0, 0, 150)));
        game.needsReloads = true;
        chaos.play(Match.builder().game(game).maxRewind(seconds(1)), match -> {
            List<Player> players = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                Marksman marksman = new Marksman(match);
                SplittableRandom whims = chaos.random.split();
                marksman.plan = self -> fight(self, whims);
                players.add(new Player(chaos.bot(match).behavior(marksman).join(), marksman));
            }
            for (int round = 0; round < 150; round++) {
                stir(match, chaos, chaos.any(players).bot);
                match.advance(millis(1 + chaos.random.nextInt(666)));
            }

            for (Player player : players) {
                Chaos.heal(player.bot);
                player.bot.edit(Armoury::respawn);
            }
            match.advance(seconds(30));
            match.resetMetrics();
            match.advance(seconds(10));
            match.settle();

            players.forEach(player -> assertKept(player, chaos.tickRate));
            assertThat(match.metrics())
                    .containsEntry("shots_ghost", 0.0)
                    .containsEntry("shots_void", 0.0)
                    .containsEntry("shots_clamped", 0.0);
            assertThat(players).allMatch(player -> player.bot.metric("shots_spawned") > 0);
            assertThat(match.metric("shot_visible_ms.max")).isLessThan(350 + 4000.0 / chaos.tickRate);
        });
    }

    private static void fight(Marksman marksman, SplittableRandom whims) {
        marksman.trigger(FIRE);
        if (whims.nextInt(20) == 0) {
            marksman.trigger(SWAP);
        }
        if (whims.nextInt(200) == 0 || marksman.self().get(Armoury.SPENT) == Armoury.MAGAZINE) {
            marksman.trigger(RELOAD);
        }
    }

    private static void stir(Match match, Chaos chaos, TestBot bot) {
        switch (chaos.random.nextInt(8)) {
            case 0 -> bot.edit(Armoury::respawn);
            case 1 ->
                bot.edit(player -> {
                    if (player.alive()) {
                        player.kill();
                    } else {
                        Armoury.respawn(player);
                    }
                });
            case 2, 3 -> bot.edit(player -> player.set(HASTE, !player.is(HASTE)));
            case 4 ->
                bot.link("delay=40ms,stall=" + (1 + chaos.random.nextInt(900)) + "ms@"
                        + Backstage.nowNanos(match) / 1_000_000 + "ms");
            default -> chaos.disturb(match, bot);
        }
    }

    private void assertKept(Player player, int tickRate) {
        List<Deed> done = game.deeds.stream()
                .filter(deed -> deed.player() == player.bot.id())
                .toList();
        assertThat(done.stream().map(Deed::serial)).isSorted().doesNotHaveDuplicates();
        assertThat(done).hasSize(Collections.frequency(player.marksman.outcomes, Outcome.DONE));
        assertThat(player.marksman.outcomes)
                .hasSameSizeAs(player.marksman.deeds)
                .doesNotContain(Outcome.REFUSED);
        for (Deed deed : done) {
            Deed triggered = player.marksman.deeds.get(deed.serial());
            assertThat(List.of(deed.action(), deed.life())).isEqualTo(List.of(triggered.action(), triggered.life()));
        }
        for (Action action : game.schema().actions()) {
            List<Deed> own =
                    done.stream().filter(deed -> deed.action() == action).toList();
            Fixtures.assertShotBound(
                    own.stream().map(Deed::tick).toList(),
                    shot -> cooldown(own.get(shot)).toNanos() * tickRate / 1e9,
                    tickRate / 4.0);
        }
    }

    private Duration cooldown(Deed deed) {
        return deed.action() == FIRE && deed.hasted()
                ? game.hasted
                : game.schema().cooldown(deed.action());
    }
}
