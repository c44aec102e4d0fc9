package dev.backblast.play;

import static dev.backblast.play.Armoury.FIRE;
import static dev.backblast.play.Armoury.HASTE;
import static dev.backblast.play.Armoury.SWAP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.play.Armoury.Deed;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A held trigger fires at the rate that the game declares, and a cheater no faster. */
@ExtendWith(BackblastExtension.class)
class CooldownTest {
    private static final Behavior HOLD_FIRE = (scene, controls) -> controls.trigger(FIRE);

    private final Armoury game = new Armoury();

    static Stream<Arguments> rates() {
        return Stream.of(30, 45, 60, 128)
                .flatMap(ticks -> Stream.of(30, 47, 60, 240).map(frames -> Arguments.of(ticks, frames)));
    }

    @ParameterizedTest(name = "{0} ticks and {1} frames a second")
    @MethodSource("rates")
    void anyDeclaredRateIsKept(int tickRate, int frameRate, MatchBuilder builder) {
        for (int perMinute : List.of(133, 700, 750, 857, 1200, 1750)) {
            Armoury gun = new Armoury();
            gun.cooldown = Duration.ofMinutes(1).dividedBy(perMinute);
            try (Match match = builder.game(gun).tickRate(tickRate).start()) {
                match.bot().behavior(HOLD_FIRE).frameRate(frameRate).link("lte").join();
                match.advance(seconds(40));
                match.settle();

                assertThat(perMinute(gun.deeds, FIRE, tickRate)).isCloseTo(perMinute, withinPercentage(0.5));
                assertThat(match.metric("shots_ghost")).isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60, 144})
    void twoHeldTriggersEachKeepTheirRate(int frameRate, MatchBuilder builder) {
        game.cooldown = millis(80);
        game.swapCooldown = millis(130);
        Match match = builder.game(game).start();
        Marksman marksman = new Marksman(match);
        marksman.plan = self -> List.of(FIRE, SWAP).forEach(self::trigger);
        match.bot().behavior(marksman).frameRate(frameRate).join();
        match.advance(seconds(60));
        match.settle();

        assertThat(perMinute(game.deeds, FIRE, 60)).isCloseTo(750, withinPercentage(0.5));
        assertThat(perMinute(game.deeds, SWAP, 60)).isCloseTo(60_000.0 / 130, withinPercentage(0.5));
        assertThat(marksman.outcomes).containsOnly(Outcome.DONE);
    }

    @Test
    void aFractionOfATickIsKeptWithNoLeniencyAndForAFiller(MatchBuilder builder) {
        game.cooldown = millis(80);
        game.onOpen = world -> world.addFiller("filler", (self, input) -> FIRE);
        Match match =
                builder.game(game).fireLeniency(Duration.ZERO).inputBuffer(2).start();
        match.bot().behavior(HOLD_FIRE).join();
        warmUp(match);
        game.deeds.clear();
        match.advance(seconds(30));

        assertThat(game.deeds.stream()
                        .collect(Collectors.groupingBy(Deed::player))
                        .values())
                .hasSize(2)
                .allSatisfy(own -> assertThat(perMinute(own, FIRE, 60)).isCloseTo(750, withinPercentage(0.5)));
    }

    @ParameterizedTest(name = "{0} ms, hasted {1} ms, on {2}")
    @CsvSource(
            delimiter = '|',
            value = {
                "200|100|lte",
                "500|50|lte",
                "130|70|congested",
                "300|100|lte,stall=900ms/5s",
                "150|100|delay=1800ms"
            })
    void hasteThatTheRulesGrantAndTakeAwayChangesTheRateAndLosesNoShot(
            int usualMillis, int hastedMillis, String link, MatchBuilder builder) {
        game.cooldown = millis(usualMillis);
        game.hasted = millis(hastedMillis);
        Match match = builder.game(game).start();
        Marksman marksman = new Marksman(match);
        TestBot bot = match.bot().behavior(marksman).link(link).join();

        for (int phase = 0; phase < 20; phase++) {
            boolean hasted = phase % 2 == 1;
            bot.edit(player -> player.set(HASTE, hasted));
            game.deeds.clear();
            match.advance(millis(10_000L + 7L * phase));

            int cooldownMillis = hasted ? hastedMillis : usualMillis;
            Fixtures.assertShotBound(game.deeds.stream().map(Deed::tick).toList(), cooldownMillis * 0.06, 15);
            if (link.equals("lte")) {
                assertThat(game.deeds.size() * cooldownMillis).isCloseTo(10_000 + 7 * phase, within(250 + usualMillis));
            }
        }
        match.settle();

        assertThat(marksman.outcomes).hasSizeGreaterThan(1000).containsOnly(Outcome.DONE);
    }

    @Test
    void aCooldownThatFollowsTheInputLosesNoShotWhenTheServerMissesThatInput(MatchBuilder builder) {
        game.cooldown = millis(300);
        game.afterMove = (player, input) -> player.set(HASTE, input.is(Armoury.WALK));
        Match match = builder.game(game).start();
        int[] frame = {0};
        match.bot()
                .link("delay=40ms,stall=900ms/5s")
                .behavior((scene, controls) -> {
                    controls.set(Armoury.WALK, frame[0]++ % 200 < 25);
                    controls.trigger(FIRE);
                })
                .join();
        match.advance(seconds(300));
        match.settle();

        assertThat(match.metric("shots_spawned")).isGreaterThan(1000);
        assertThat(match.metric("shots_ghost")).isZero();
    }

    @Test
    void aLongQueueOfShotsFromLostHasteGivesWayToAnotherAction(MatchBuilder builder) {
        game.cooldown = seconds(2);
        Match match = builder.game(game).start();
        Marksman marksman = new Marksman(match);
        TestBot bot =
                match.bot().behavior(marksman).link("delay=40ms,stall=900ms@5s").join();
        bot.edit(player -> player.set(HASTE, true));
        match.advanceUntil("the stall has begun", seconds(6), () -> match.ticks() == 302);
        bot.edit(player -> player.set(HASTE, false));
        match.advance(millis(1200));

        assertThat(marksman.trigger(SWAP)).isTrue();
        match.advanceUntil(
                "the swap is done", millis(1700), () -> bot.onServer().is(Armoury.WEAPON));
        match.advanceUntil(
                "it fires again",
                seconds(4),
                () -> game.deeds.get(game.deeds.size() - 1).action() == FIRE);
        assertThat(marksman.outcomes).contains(Outcome.VOID).doesNotContain(Outcome.REFUSED);
    }

    @Test
    void readyInCountsDownToTheTrigger(MatchBuilder builder) {
        game.cooldown = seconds(2);
        Match match = builder.game(game).start();
        TestBot bot = match.bot().join();
        match.advance(seconds(1));
        assertThat(bot.controls().readyIn(FIRE)).isZero();

        bot.controls().trigger(FIRE);
        assertThat(bot.controls().readyIn(FIRE)).isBetween(millis(1990), seconds(2));
        assertThat(bot.controls().readyIn(SWAP)).isZero();
        match.advance(seconds(1));
        assertThat(bot.controls().readyIn(FIRE)).isCloseTo(seconds(1), millis(20));
        match.advanceUntil(
                "the gun is ready", millis(1020), () -> bot.controls().ready(FIRE));
        assertThat(bot.controls().readyIn(FIRE)).isZero();

        bot.edit(player -> player.set(HASTE, true));
        match.advance(seconds(1));
        bot.controls().trigger(FIRE);
        assertThat(bot.controls().readyIn(FIRE)).isBetween(millis(40), game.hasted);
    }

    @ParameterizedTest
    @CsvSource({"50, 900ms/2s", "100, 3s/5s", "1000, 900ms/2s", "2000, 400ms/1s"})
    void aCheaterThatWithholdsAndDumpsItsInputsStaysWithinTheBound(
            int cooldownMillis, String stall, MatchBuilder builder) {
        game.cooldown = millis(cooldownMillis);
        Match match = builder.game(game).start();
        match.bot().behavior("cheater:fire").uplink("stall=" + stall).join();
        match.advance(seconds(60));
        match.settle();

        Fixtures.assertShotBound(game.shots().stream().map(Deed::tick).toList(), cooldownMillis * 0.06, 15);
        assertThat(game.shots()).hasSizeBetween(10, 60_250 / cooldownMillis + 1);
    }

    @Test
    void aCheaterKeepsNoHasteThatWasTakenAway(MatchBuilder builder) {
        game.cooldown = seconds(1);
        Match match = builder.game(game).start();
        TestBot cheater = match.bot().behavior("cheater:fire").join();
        cheater.edit(player -> player.set(HASTE, true));
        match.advance(seconds(5));

        cheater.edit(player -> player.set(HASTE, false));
        game.deeds.clear();
        match.advance(seconds(10));
        match.settle();

        assertThat(game.shots()).hasSizeBetween(9, 11);
    }

    /** Averaged over ten shots at each end, so that one late shot does not count. */
    private static double perMinute(List<Deed> deeds, Action action, int tickRate) {
        long[] ticks = deeds.stream()
                .filter(deed -> deed.action() == action)
                .mapToLong(Deed::tick)
                .toArray();
        int span = ticks.length - 20;
        double spanTicks = 0;
        for (int i = 10; i < 20; i++) {
            spanTicks += (ticks[i + span] - ticks[i]) / 10.0;
        }
        return 60.0 * tickRate * span / spanTicks;
    }
}
