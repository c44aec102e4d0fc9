package dev.backblast.play;

import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.Arena;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's frames and the client's ticks are independent. */
@ExtendWith(BackblastExtension.class)
class FrameRateTest {
    @ParameterizedTest
    @ValueSource(ints = {24, 60, 144, 500})
    void aRunnerIsDrawnAtItsSpeedOnEveryFrameByItselfAndByOthers(int frameRate, MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        TestBot runner = match.bot()
                .frameRate(frameRate)
                .behavior(new Script().set(Arena.RUN, 1))
                .join();
        TestBot watcher = match.bot().frameRate(frameRate).join();
        match.advance(seconds(3));
        List<Integer> own = new ArrayList<>();
        List<Integer> watched = new ArrayList<>();
        runner.behave((scene, controls) -> own.add(scene.self().x()));
        watcher.behave((scene, controls) -> watched.add(scene.others().get(0).x()));

        match.advance(seconds(1));

        for (List<Integer> places : List.of(own, watched)) {
            assertThat(places).hasSizeBetween(frameRate - 1, frameRate + 1);
            for (int frame = 1; frame < places.size(); frame++) {
                assertThat((places.get(frame) - places.get(frame - 1)) * frameRate)
                        .isCloseTo(9000, within(900));
            }
        }
    }

    @Test
    void aPressShorterThanATickStillCounts(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).start();
        Script tap = new Script()
                .pause(1000)
                .set(Arena.JUMP, 1)
                .pause(1)
                .set(Arena.JUMP, 0)
                .pause(200);
        TestBot bot = match.bot().frameRate(1000).behavior(tap).join();

        match.advanceUntil("the script ends", seconds(2), tap::finished);

        assertThat(bot.onServer().is(Arena.GROUNDED)).isFalse();
    }

    @ParameterizedTest(name = "a hitch of {0} ms")
    @ValueSource(ints = {0, 50, 100, 150})
    void aPressMadeWithAShotThatWaitsForItsCooldownCountsOnce(int hitch, MatchBuilder builder) {
        SpyArena spy = new SpyArena();
        Match match = builder.game(spy).gameConfig(RANGE).start();
        int[] framesDown = {0};
        TestBot bot = match.bot()
                .frameRate(60)
                .behavior((scene, controls) -> {
                    controls.set(Arena.JUMP, framesDown[0]-- > 0);
                    controls.set(Arena.AIM, Fixtures.UP);
                    controls.trigger(Arena.FIRE);
                })
                .join();

        for (int phase = 0; phase < 60; phase++) {
            match.advance(60 + phase);
            bot.suspend(millis(hitch));
            framesDown[0] = 2;
        }
        match.advance(seconds(1));

        assertThat(spy.jumpPresses).isEqualTo(60);
    }

    @Test
    void aHitchJustAfterAShotDoesNotLetTheNextComeEarly(Match match) {
        TestBot bot = match.bot().frameRate(60).join();
        assertThat(bot.controls().trigger(Arena.FIRE)).isTrue();

        bot.suspend(seconds(2));
        match.advance(125);

        assertThat(bot.controls().trigger(Arena.FIRE)).isFalse();
    }
}
