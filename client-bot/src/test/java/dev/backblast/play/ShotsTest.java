package dev.backblast.play;

import static dev.backblast.arena.Arena.AIM;
import static dev.backblast.arena.Arena.FIRE;
import static dev.backblast.arena.Arena.JUMP;
import static dev.backblast.arena.Arena.RUN;
import static dev.backblast.arena.Arena.VX;
import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.UP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.client.Outcome;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** No shot fires twice, and none is lost to jitter. */
@ExtendWith(BackblastExtension.class)
class ShotsTest {
    private static final String STALLING = "delay=40ms,stall=200ms/2s";

    private final SpyArena spy = new SpyArena();
    private final Fixtures.Diary diary = new Fixtures.Diary();

    @Test
    void aStrictLimiterLosesShotsToStallsAndTheLenientOneDoesNot(MatchBuilder builder) {
        builder.inputBuffer(0);
        assertThat(gunnersGhosts(builder.start())).isZero();
        assertThat(gunnersGhosts(builder.fireLeniency(Duration.ZERO).start())).isPositive();
    }

    @Test
    void aTapFiresOnceWhileInputsBunchUpOrTheBufferShrinks(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).start();
        Script taps = new Script().set(AIM, UP);
        for (int i = 0; i < 40; i++) {
            taps.pause(61).trigger(FIRE);
        }
        TestBot bot = match.bot()
                .behavior(taps)
                .link("delay=20ms,stall=150ms/500ms,duplicate=20%")
                .listener(diary)
                .join();
        match.advance(seconds(20));
        double deep = Backstage.depthMillis(match, bot);
        bot.link("delay=20ms");
        match.advanceUntil("the script ends", seconds(30), taps::finished);
        match.settle();

        assertThat(Backstage.depthMillis(match, bot)).isLessThan(deep);
        assertThat(spy.shots).hasSize(40);
        assertThat(diary.outcomes).hasSize(40).containsOnly(Outcome.DONE);
    }

    @Test
    void aTapBeforeABlackoutFiresOnceAndTheMovementSoonStops(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).start();
        TestBot bot = match.bot()
                .behavior(new Script().set(AIM, UP).set(RUN, 1).pause(60).trigger(FIRE))
                .join();
        match.advanceUntil("the rocket is made", seconds(2), () -> !spy.shots.isEmpty());
        bot.link("loss=100%");

        match.advance(millis(200));
        assertThat(bot.onServer().get(VX)).isPositive();
        match.advance(seconds(3));
        assertThat(bot.onServer().get(VX)).isZero();
        assertThat(bot.onServer().get(AIM)).isEqualTo(UP);
        assertThat(spy.shots).hasSize(1);
    }

    @Test
    void aJumpAndAShotOfOneInputActOnOneTick(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).inputBuffer(6).start();
        List<Long> takeOffs = new ArrayList<>();
        spy.onTick = world -> world.players().stream()
                .filter(player -> player.is(JUMP))
                .forEach(player -> takeOffs.add(world.tick()));
        Script script = new Script().set(AIM, UP).pause(300);
        for (int i = 0; i < 10; i++) {
            script.set(JUMP, 1).trigger(FIRE).pause(1).set(JUMP, 0).pause(70);
        }
        match.bot().behavior(script).link("delay=30ms,jitter=60ms").join();
        match.advanceUntil("the script ends", seconds(30), script::finished);

        assertThat(spy.shots).hasSize(10).allMatch(SpyArena.Shot::airborne);
        assertThat(spy.shots).extracting(SpyArena.Shot::tick).isEqualTo(takeOffs);
    }

    @Test
    void aLateShotKeepsTheAimOfItsInput(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).start();
        TestBot bot = match.bot().join();
        warmUp(match);
        bot.uplink("loss=100%");
        bot.behave(new Script().pause(2).set(AIM, 200).trigger(FIRE).pause(1).set(AIM, 300));
        match.advance(millis(400));
        bot.uplink("lan");
        match.settle();

        assertThat(spy.shots).extracting(SpyArena.Shot::aim).containsExactly(200);
    }

    @Test
    void shotsWhoseInputsNeverArriveAreReportedLost(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).start();
        TestBot bot = match.bot().listener(diary).join();
        warmUp(match);
        bot.uplink("loss=100%");
        bot.behave(new Script().set(AIM, UP).trigger(FIRE).pause(210).trigger(FIRE));
        match.advance(200);
        bot.uplink("lan");
        match.advance(seconds(1));

        assertThat(diary.outcomes).containsExactly(Outcome.LOST, Outcome.DONE);
        assertThat(spy.shots).hasSize(1);
    }

    @Test
    void aShotFiredWhileDeadOnTheServerIsVoid(MatchBuilder builder) {
        Match match = builder.gameConfig("launcher = { damage = 1000, cooldown = '50ms' }")
                .start();
        Script twiceAtOwnFeet =
                new Script().set(AIM, 3 * UP).pause(30).trigger(FIRE).pause(3).trigger(FIRE);
        TestBot bot = match.bot()
                .behavior(twiceAtOwnFeet)
                .link("delay=50ms")
                .listener(diary)
                .join();
        match.advance(seconds(1));

        assertThat(diary.outcomes).containsExactly(Outcome.DONE, Outcome.VOID);
        assertThat(bot.metric("shots_void")).isEqualTo(1);
    }

    @Test
    void aTriggerHeldForTenMinutesNeverDriftsFromItsAnimation(MatchBuilder builder) {
        Match match = builder.game(spy)
                .gameConfig(RANGE.replace("damage", "cooldown = \"310ms\"\ndamage"))
                .start();
        AtomicInteger animations = new AtomicInteger();
        match.bot()
                .link("lte")
                .behavior((scene, controls) -> animations.addAndGet(controls.trigger(FIRE) ? 1 : 0))
                .join();
        for (int second = 0; second < 600; second++) {
            match.advance(seconds(1));
            assertThat(animations.get() - spy.shots.size()).isBetween(0, 1);
        }
        assertThat(animations.get()).isCloseTo(600_000 / 310, within(2));
    }

    @Test
    void aCheaterGainsNoRocketsAndNoSteps(MatchBuilder builder) {
        Match match = builder.game(spy).gameConfig(RANGE).start();
        match.bot().behavior((scene, controls) -> {}).join();
        TestBot cheater = match.bot()
                .game(new ArenaFactory())
                .behavior("cheater")
                .link("broadband")
                .join();
        match.advance(seconds(30));
        match.settle();

        spy.assertShotBound(60, 15);
        assertThat(spy.shots).hasSizeBetween(28, 32);
        assertThat(spy.mostStepsInOneTick).isEqualTo(1);
        assertThat(cheater.metric("steps_per_tick")).isEqualTo(1); // MetricsTest shows that it would tell.
        assertThat(cheater.metric("shots_animated")).isGreaterThan(3500);
        assertThat(cheater.state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aClientCannotEnlargeItsLagCompensation(MatchBuilder builder) {
        Match match =
                builder.game(spy).gameConfig(RANGE).lagCompensation(millis(300)).start();
        Behavior fire = (scene, controls) -> controls.trigger(FIRE);
        match.bot().behavior(fire).join();
        match.bot()
                .behavior(fire)
                .link("delay=400ms")
                .options(ClientOptions.defaults().withBackTime(seconds(2)))
                .join();
        match.advance(seconds(5));

        assertThat(spy.shots).extracting(SpyArena.Shot::lagTicks).containsOnly(18);
    }

    @Test
    void lagCompensationRaisesHitsPerRocket(MatchBuilder builder) {
        double with = hitsPerRocket(builder.start());
        double without = hitsPerRocket(builder.lagCompensation(Duration.ZERO).start());
        assertThat(with).isGreaterThan(without + 0.03);
    }

    private static double hitsPerRocket(Match match) {
        match.bot().behavior("fighter").link("lte").join(16);
        match.advance(seconds(120));
        return match.metric("hits") / match.metric("shots_spawned");
    }

    private static double gunnersGhosts(Match match) {
        match.bot().behavior("gunner").link(STALLING).join(8);
        match.advance(seconds(40));
        match.settle();
        assertThat(match.metric("shots_spawned")).isGreaterThan(150);
        return match.metric("shots_ghost");
    }
}
