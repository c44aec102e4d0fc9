package dev.backblast.play;

import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.UP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.bot.Behavior;
import dev.backblast.game.Action;
import dev.backblast.game.Schema;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A weapon whose cooldown is shorter than the leniency keeps its rate, its spacing and its aim. */
@ExtendWith(BackblastExtension.class)
class FastWeaponTest {
    private static final Behavior HOLD_FIRE = (scene, controls) -> {
        controls.set(Arena.AIM, UP);
        controls.trigger(Arena.FIRE);
    };

    private final SpyArena spy = new SpyArena();

    @ParameterizedTest
    @CsvSource({"100, 300", "100, 700", "50, 300", "250, 500"})
    void shotsBunchedByABlackoutAreSpreadOutAndNoneIsLost(
            int cooldownMillis, int blackoutMillis, MatchBuilder builder) {
        Match match = start(builder, cooldownMillis);
        match.bot()
                .behavior(HOLD_FIRE)
                .uplink("delay=20ms,outage=" + blackoutMillis + "ms@3s")
                .join();

        match.advance(seconds(6));
        match.settle();

        spy.assertShotBound(cooldownMillis * 0.06, 15);
        assertThat(match.metric("input_starved_pct")).isPositive();
        assertThat(match.metric("shots_animated")).isEqualTo(spy.shots.size());
    }

    @Test
    void aCheaterGetsNoBurst(MatchBuilder builder) {
        Match match = start(builder, 100);
        match.bot().game(new ArenaFactory()).behavior("cheater:fire").join();

        match.advance(seconds(10));

        spy.assertShotBound(6, 15);
        assertThat(spy.shots).hasSizeBetween(97, 103);
        assertThat(match.metric("shots_ghost")).isGreaterThan(900);
    }

    @ParameterizedTest
    @ValueSource(ints = {11, 15, 25, 55, 60, 144})
    void aHeldTriggerFiresAtTheWeaponsRateAtAnyFrameRate(int frameRate, MatchBuilder builder) {
        Match match = start(builder, 100);
        match.bot().behavior(HOLD_FIRE).frameRate(frameRate).link("broadband").join();
        warmUp(match);

        match.advance(seconds(60));
        match.settle();

        assertThat(match.metric("shots_spawned")).isBetween(598.0, 602.0);
        assertThat(match.metric("shots_ghost")).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 240})
    void aShotTakesTheAimOfItsCall(int frameRate, MatchBuilder builder) {
        Match match = start(builder, 100);
        List<Integer> aims = new ArrayList<>();
        match.bot()
                .frameRate(frameRate)
                .behavior((scene, controls) -> {
                    if (controls.trigger(Arena.FIRE)) {
                        aims.add(controls.get(Arena.AIM));
                    }
                    controls.add(Arena.AIM, 7);
                })
                .join();

        match.advance(seconds(5));
        match.settle();

        assertThat(spy.shots)
                .hasSizeGreaterThan(45)
                .extracting(SpyArena.Shot::aim)
                .isEqualTo(aims);
    }

    @Test
    void aFloodOfEventsKeepsUpWithTheSceneOnALongLink(MatchBuilder builder) {
        Match match = builder.gameConfig("launcher.cooldown = '50ms'").start();
        match.bot().behavior("gunner").join(15);
        TestBot far = match.bot().behavior("gunner").link("delay=300ms,loss=2%").join();
        warmUp(match);

        match.advance(seconds(55));
        match.settle();

        assertThat(far.metric("event_late_ms.count")).isGreaterThan(10_000);
        assertThat(far.metric("event_late_ms.p99")).isLessThan(500);
        assertThat(match.metrics()).containsEntry("shots_ghost", 0.0).containsEntry("bots_dropped", 0.0);
    }

    @Test
    void aCheaterAttacksOneActionAndLeavesTheOthersAlone(MatchBuilder builder) {
        Action reload = Action.named("reload");
        Schema schema = Schema.builder(Arena.PLAYER, Arena.INPUT, 24)
                .action(Arena.FIRE, millis(100))
                .action(reload, seconds(1))
                .build();
        Match match = builder.game(ToyGame.factory("toy", schema, (player, input) -> {}))
                .start();
        Fixtures.Diary diary = new Fixtures.Diary();
        match.bot().listener(diary).join();

        match.bot().behavior("cheater:reload").join();
        match.advance(seconds(3));

        assertThat(diary.events("acted")).hasSizeBetween(3, 4).allMatch(line -> line.contains("reload"));
    }

    private Match start(MatchBuilder builder, int cooldownMillis) {
        return builder.game(spy)
                .gameConfig(RANGE.replace("damage", "cooldown = '" + cooldownMillis + "ms'\ndamage"))
                .start();
    }
}
