package dev.backblast.play;

import static dev.backblast.play.Armoury.FIRE;
import static dev.backblast.play.Armoury.RELOAD;
import static dev.backblast.play.Armoury.SWAP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.client.Outcome;
import dev.backblast.play.Armoury.Deed;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An action belongs to its input, however late that comes. */
@ExtendWith(BackblastExtension.class)
class LateActionsTest {
    private final Armoury game = new Armoury();
    private Match match;
    private Marksman marksman;

    static Stream<Arguments> interruptions() {
        return Stream.of("stall", "outage")
                .flatMap(kind -> Stream.of(200, 400, 900)
                        .flatMap(length -> Stream.of(50, 70, 100, 400, 1000, 2000)
                                .map(cooldown -> Arguments.of(kind, length, cooldown))));
    }

    @ParameterizedTest(name = "{0} of {1} ms, cooldown {2} ms")
    @MethodSource("interruptions")
    void noShotIsLostAndASecondLaterEachIsOnTimeAndAsAimed(
            String kind, int lengthMillis, int cooldownMillis, MatchBuilder builder) {
        game.cooldown = millis(cooldownMillis);
        game.onOpen = Armoury::addTarget;
        TestBot bot = start(builder).link("delay=40ms").join();
        warmUp(match);

        // Each round meets the cooldown in another phase, and interrupts the way up, the way down or both.
        for (int round = 0; round < 9; round++) {
            String link = "delay=40ms," + kind + "=" + lengthMillis + "ms@" + match.ticks() * 1000 / 60 + "ms";
            bot.uplink(round % 3 == 1 ? "delay=40ms" : link);
            bot.downlink(round % 3 == 2 ? "delay=40ms" : link);
            match.advance(millis(lengthMillis + 1000L));
            int first = marksman.deeds.size();
            match.advance(millis(4130));
            int last = marksman.deeds.size();
            match.advance(millis(500));

            assertThat(last).isGreaterThan(first);
            assertAsAimed(game.deeds.subList(first, last));
        }
        match.settle();

        assertThat(marksman.outcomes).hasSameSizeAs(game.deeds).containsOnly(Outcome.DONE);
        assertThat(match.metric("input_starved_pct")).isPositive();
        Fixtures.assertShotBound(game.shots().stream().map(Deed::tick).toList(), cooldownMillis * 0.06, 15);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 900})
    void aimIsTrueAgainWhateverPhaseOfTheSnapshotsAStallMeets(int lengthMillis, MatchBuilder builder) {
        game.onOpen = Armoury::addTarget;
        for (int startMillis = 5000; startMillis < 5400; startMillis += 7) {
            game.deeds.clear();
            start(builder)
                    .link("delay=40ms,stall=" + lengthMillis + "ms@" + startMillis + "ms")
                    .join();
            match.advance(millis(startMillis + lengthMillis + 1000L).minus(millis(match.ticks() * 1000 / 60)));
            int first = marksman.deeds.size();
            match.advance(seconds(2));

            assertAsAimed(game.deeds.subList(first, game.deeds.size()));
            match.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 34", "30, 50", "60, 17", "60, 35", "128, 50"})
    void theFastestWeaponsCatchUpToo(int tickRate, int cooldownMillis, MatchBuilder builder) {
        game.cooldown = millis(cooldownMillis);
        game.onOpen = Armoury::addTarget;
        start(builder.tickRate(tickRate)).link("delay=40ms,stall=900ms@5s").join();
        match.advanceUntil("a second has passed since the stall", seconds(7), () -> match.ticks() > 6.9 * tickRate);
        int first = marksman.deeds.size();
        match.advance(seconds(3));
        match.settle();

        assertThat(marksman.outcomes).containsOnly(Outcome.DONE);
        assertAsAimed(game.deeds.subList(first, game.deeds.size()));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60, 240})
    void shotsAndASwitchAtOnceLeaveTheWeaponThatFiredThem(int frameRate, MatchBuilder builder) {
        start(builder).link("delay=40ms,stall=400ms/3s").frameRate(frameRate).join();
        marksman.plan = self -> {
            if (self.deeds.size() % 6 < 5) {
                self.trigger(FIRE);
            }
            if (self.deeds.size() % 6 == 5) {
                self.trigger(SWAP);
            }
        };

        match.advance(seconds(120));
        match.settle();

        assertThat(game.shots()).hasSizeGreaterThan(1000);
        assertThat(game.deeds)
                .zipSatisfy(
                        marksman.deeds,
                        (done, triggered) -> assertThat(List.of(done.serial(), done.weapon()))
                                .isEqualTo(List.of(triggered.serial(), triggered.weapon())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"wifi", "lte", "congested", "delay=40ms,jitter=30ms", "delay=40ms,stall=900ms/5s"})
    void aFireDelayKeptInAFieldVoidsNoShot(String link, MatchBuilder builder) {
        game.cooldown = millis(50);
        game.fireDelay = millis(150);
        start(builder).link(link).join();

        match.advance(seconds(180));
        match.settle();

        assertThat(marksman.outcomes).hasSizeGreaterThan(800).containsOnly(Outcome.DONE);
    }

    @Test
    void shotsUnderWayStaySpentSoAnEmptyGunIsNeverFired(MatchBuilder builder) {
        game.needsReloads = true;
        start(builder).link("lte,stall=600ms/2s").join();
        marksman.plan = self -> self.trigger(self.self().get(Armoury.SPENT) < Armoury.MAGAZINE ? FIRE : RELOAD);

        match.advance(seconds(180));
        match.settle();

        assertThat(marksman.outcomes).hasSizeGreaterThan(800).containsOnly(Outcome.DONE);
    }

    @Test
    void anActionDoesNotStartIfOneOfTheSameFrameRulesItOut(MatchBuilder builder) {
        TestBot bot = start(builder).join();
        marksman.plan = self -> {};
        match.advance(seconds(1));

        assertThat(bot.controls().trigger(RELOAD)).isTrue();
        assertThat(bot.controls().trigger(FIRE)).isFalse();
    }

    @Test
    void aShotThatTheRulesHaveRuledOutIsVoidAndDelaysNothing(MatchBuilder builder) {
        TestBot bot = start(builder).link("delay=50ms").join();
        marksman.plan = self -> {};
        match.advance(seconds(5));
        marksman.outcomes.clear();

        bot.edit(player -> player.set(Armoury.SPENT, Armoury.MAGAZINE));
        marksman.trigger(FIRE);
        marksman.trigger(SWAP);
        match.advance(millis(200));

        assertThat(marksman.outcomes).containsExactly(Outcome.VOID, Outcome.DONE);
    }

    @Test
    void shotsOfTheOldLifeAreVoidAfterAnInstantRespawn(MatchBuilder builder) {
        TestBot bot = start(builder).link("lte").join();
        for (int life = 0; life < 70; life++) {
            match.advance(millis(700L + life));
            bot.edit(Armoury::respawn);
        }
        match.settle();

        assertThat(match.metric("shots_void")).isBetween(70.0, 210.0);
        assertThat(match.metric("shots_ghost")).isZero();
        assertThat(game.deeds)
                .hasSizeGreaterThan(300)
                .allMatch(deed -> deed.life() == triggered(deed).life());
    }

    @Test
    void aClientThatIsNotHeardStopsFiringAfterASecondAndResumes(MatchBuilder builder) {
        TestBot bot = start(builder).link("delay=20ms").join();
        warmUp(match);

        bot.uplink("loss=100%");
        match.advance(seconds(4));
        int inTheDark = marksman.deeds.size() - game.deeds.size();
        bot.uplink("delay=20ms");
        match.advance(seconds(1));
        int heard = game.deeds.size();
        match.advance(seconds(1));

        assertThat(inTheDark).isBetween(9, 11);
        assertThat(game.deeds).hasSize(heard + 10);
    }

    @Test
    void aPlayerWhoComesBackIsToldOfItsCooldown(MatchBuilder builder) {
        game.cooldown = seconds(20);
        TestBot bot = start(builder.rejoinGrace(seconds(60))).join();
        match.advance(seconds(5));
        bot.crash();
        TestBot again = bot.rejoin();

        assertThat(again.controls().readyIn(FIRE)).isCloseTo(seconds(15), millis(500));
        assertThat(again.controls().readyIn(SWAP)).isEqualTo(Duration.ZERO);
        match.advance(seconds(16));
        assertThat(marksman.outcomes).containsExactly(Outcome.DONE, Outcome.DONE);
    }

    private void assertAsAimed(List<Deed> deeds) {
        for (Deed deed : deeds) {
            assertThat(deed.target())
                    .as("the target of %s", deed)
                    .isCloseTo(triggered(deed).target(), within(20));
            assertThat(deed.self())
                    .as("the shooter of %s", deed)
                    .isCloseTo(triggered(deed).self(), within(20));
        }
    }

    private Deed triggered(Deed done) {
        return marksman.deeds.get(done.serial());
    }

    private BotBuilder start(MatchBuilder builder) {
        match = builder.game(game).start();
        marksman = new Marksman(match);
        return match.bot().behavior(marksman);
    }
}
