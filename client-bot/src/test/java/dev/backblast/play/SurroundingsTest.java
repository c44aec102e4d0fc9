package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Sight;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prediction knows the room, height, and what the game allows. */
@ExtendWith(BackblastExtension.class)
class SurroundingsTest {
    @Test
    void aGateOnAScheduleIsPredictedExactly(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().link("delay=80ms").join();
        match.edit(world -> world.state().set(Stage.GATE_SHUT, 170));
        Fixtures.warmUp(match);
        Set<Boolean> sides = new HashSet<>();

        bot.behave((scene, controls) -> {
            sides.add(scene.self().x() < Stage.GATE_X);
            controls.set(Stage.WALK, match.ticks() / 210 % 2 == 0 ? 1 : -1);
        });
        match.advance(seconds(60));

        assertThat(sides).hasSize(2);
        assertThat(bot.metric("rollbacks")).isZero();
        assertThat(bot.scene().state().get(Stage.GATE_SHUT))
                .isEqualTo(match.world().state().get(Stage.GATE_SHUT));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, (1 << 28) - 2, Long.MAX_VALUE - 9})
    void aTickFieldCountsAcrossItsWrap(long tick) {
        Field opened = Field.tick("opened");
        Tuple door = new Tuple(Kind.event("door", opened));

        door.setTick(opened, tick);

        assertThat(List.of(door.ticksSince(opened, tick + 5), door.ticksSince(opened, tick - 5)))
                .containsExactly(5, -5);
    }

    @Test
    void aCorrectionOfHeightIsCountedAndBlends(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().link("delay=50ms").join();
        Fixtures.warmUp(match);

        bot.edit(player -> player.set(Stage.Z, 1000));
        Set<Integer> heights = new HashSet<>();
        for (int i = 0; i < 60; i++) {
            match.advance(1);
            heights.add(bot.scene().self().z());
        }

        assertThat(heights).contains(0, 1000).hasSizeGreaterThan(15);
        assertThat(bot.metric("correction_m.max")).isEqualTo(1);
        assertThat(bot.metric("self_error_m.max")).isGreaterThan(0.8);
    }

    @Test
    void anErrorInAnotherPlayersHeightIsMeasured(MatchBuilder builder) {
        Match match = start(builder);
        match.bot().behavior((scene, controls) -> controls.set(Stage.CLIMB, 1)).join();
        TestBot viewer = match.bot().downlink("stall=500ms/2s").join();

        match.advance(seconds(10));

        assertThat(viewer.metric("view_error_m.max")).isGreaterThan(1);
    }

    @Test
    void anEmptyGunNeitherAnimatesNorFires(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().link("delay=100ms").join();
        bot.edit(player -> player.set(Stage.AMMO, 5));
        match.advance(seconds(1));

        bot.behave((scene, controls) -> controls.trigger(Stage.FIRE));
        match.advance(seconds(3));

        assertThat(bot.metric("shots_animated")).isEqualTo(5);
        assertThat(bot.metric("shots_spawned")).isEqualTo(5);
    }

    @Test
    void theServerStopsAShotThatTheClientThoughtAllowed(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().link("delay=100ms").join();
        match.advance(seconds(1));

        bot.edit(player -> player.set(Stage.AMMO, 0));
        bot.controls().trigger(Stage.FIRE);
        match.advance(seconds(1));

        assertThat(bot.metric("shots_void")).isOne();
    }

    @Test
    void theMoveCheckReplaysSurroundings(MatchBuilder builder) {
        MatchBuilder gated = builder.game(Stage.factory(world -> {
            world.state().set(Stage.GATE_SHUT, 150);
            return new Stage.Referee(world);
        }));

        assertThatCode(gated::checkMove).doesNotThrowAnyException();
    }

    @Test
    void theMoveCheckTakesRulesThatHide(MatchBuilder builder) {
        MatchBuilder blind = builder.game(Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public Sight sight(EntityView viewer, EntityView entity) {
                return Sight.HIDDEN;
            }
        }));

        assertThatCode(blind::checkMove).doesNotThrowAnyException();
    }

    private static Match start(MatchBuilder builder) {
        return builder.game(Stage.factory(Stage.Referee::new)).start();
    }
}
