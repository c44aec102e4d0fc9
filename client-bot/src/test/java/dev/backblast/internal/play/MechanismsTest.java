package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.Scene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each switch is turned off and on again in the middle of a game, and seen by its effect. */
class MechanismsTest {
    @Test
    void withoutPredictionAKeyWaitsForTheServer() {
        Desk desk = new Desk(Mechanism.PREDICTION.link);
        ToIntFunction<Desk> framesUntilMoved = unused -> {
            desk.play(60);
            return (int) desk.steps(60, Scene::self, "D").stream()
                            .takeWhile(step -> step == 0)
                            .count()
                    + 1;
        };

        List<Integer> frames = onOffOn(desk, Mechanism.PREDICTION, framesUntilMoved);

        assertThat(frames.get(0)).isLessThanOrEqualTo(2);
        assertThat(frames.get(1)).as("the round trip and the back time").isBetween(18, 24);
        assertThat(frames.get(2)).isLessThanOrEqualTo(2);
    }

    @Test
    void withoutPredictionMovementIsStillEven() {
        Desk desk = new Desk(Mechanism.PREDICTION.link);
        desk.pilot.switches().set(Mechanism.PREDICTION, false);
        desk.play(60, "D");

        assertThat(desk.steps(60, Scene::self, "D")).allMatch(step -> Math.abs(step - Corridor.STEP) <= 2);
    }

    @Test
    void withoutBlendingACorrectionIsAJump() {
        List<Integer> framesMoving = onOffOn(new Desk("delay=30ms"), Mechanism.BLENDING, desk -> {
            desk.onServer().add(Corridor.X, 1000);
            List<Integer> steps = desk.steps(90, Scene::self);
            assertThat(steps.stream().mapToInt(step -> step).sum()).isEqualTo(1000);
            return (int) steps.stream().filter(step -> step != 0).count();
        });

        assertThat(framesMoving.get(0)).isGreaterThan(20);
        assertThat(framesMoving.get(1)).as("a frame may fall between two ticks").isLessThanOrEqualTo(2);
        assertThat(framesMoving.get(2)).isGreaterThan(20);
    }

    @Test
    void withoutExtrapolationOthersFreezeInAnOutage() {
        List<Integer> framesFrozen = onOffOn(new Desk("lan"), Mechanism.EXTRAPOLATION, desk -> {
            desk.pilot.changeLink("lan,outage=280ms@100ms");
            return Collections.frequency(desk.steps(90, scene -> scene.others().get(0)), 0);
        });

        assertThat(framesFrozen.get(0)).isZero();
        assertThat(framesFrozen.get(1)).isBetween(10, 16);
        assertThat(framesFrozen.get(2)).isZero();
    }

    @Test
    void withoutTheAdaptiveBufferJitterStarvesTheServer() {
        List<Integer> starvedPercent =
                onOffOn(new Desk(Mechanism.ADAPTIVE_BUFFER.link), Mechanism.ADAPTIVE_BUFFER, desk -> {
                    desk.play(300);
                    assertThat(desk.session().bufferDepth().isZero())
                            .isEqualTo(!desk.pilot
                                    .switches()
                                    .read(Mechanism.ADAPTIVE_BUFFER)
                                    .on());
                    double sum = 0;
                    for (int second = 0; second < 20; second++) {
                        desk.play(60);
                        sum += desk.pilot.client().happenings().starvedPercent();
                    }
                    return (int) (sum / 20);
                });

        assertThat(starvedPercent.get(0)).isLessThan(8);
        assertThat(starvedPercent.get(1)).isGreaterThan(15);
        assertThat(starvedPercent.get(2)).isLessThan(8);
    }

    @Test
    void withoutLeniencyDelayedShotsLeaveGhosts() {
        List<Integer> ghosts = onOffOn(new Desk(Mechanism.LENIENCY.link), Mechanism.LENIENCY, desk -> {
            desk.notices.clear();
            desk.play(3600, "Mouse1");
            desk.play(120);
            return desk.noticed(Happenings.Ghost.class).size();
        });

        assertThat(ghosts.get(0)).isZero();
        assertThat(ghosts.get(1)).isGreaterThan(10);
        assertThat(ghosts.get(2)).isZero();
    }

    @Test
    void withoutLagCompensationNoShotHasAHeadStart() {
        assertThat(onOffOn(
                        new Desk(Mechanism.LAG_COMPENSATION.link),
                        Mechanism.LAG_COMPENSATION,
                        desk -> shoot(desk).headStartTicks()))
                .containsExactly(6, 0, 6);
    }

    @Test
    void withoutRewindAShotIsJudgedInThePresent() {
        List<Integer> ticks = onOffOn(new Desk(Mechanism.REWIND.link), Mechanism.REWIND, desk ->
                (int) shoot(desk).rewoundTicks());

        assertThat(ticks.get(0)).isGreaterThan(11);
        assertThat(ticks.get(1)).isZero();
        assertThat(ticks.get(2)).isGreaterThan(11);
    }

    @Test
    void aSwitchOutlastsTheConnectionAndSparesTheBots() {
        Desk desk = new Desk("lan").warmedUp();
        desk.pilot.switches().set(Mechanism.LAG_COMPENSATION, false);
        desk.room().world().edit(world -> world.close("over"));
        desk.play(60);
        desk.pilot.join();
        desk.play(300);

        assertThat(shoot(desk).headStartTicks()).isZero();
        assertThat(desk.game.shots)
                .filteredOn(shot -> shot.by().equals("Bot 1"))
                .isNotEmpty()
                .allMatch(shot -> shot.headStartTicks() == 6);
    }

    @Test
    void anotherServersMechanismsAreUnknownAndCannotBeSwitched() {
        Switches switches = new Desk("lan", false).pilot.switches();
        Stream.of(Mechanism.values()).forEach(mechanism -> switches.set(mechanism, false));

        assertThat(Mechanism.values())
                .filteredOn(mechanism -> switches.read(mechanism).on() == null)
                .containsExactly(
                        Mechanism.ADAPTIVE_BUFFER, Mechanism.LENIENCY, Mechanism.LAG_COMPENSATION, Mechanism.REWIND)
                .allMatch(mechanism -> switches.read(mechanism).lock() != null);
    }

    @Test
    void onItsOwnLinkAPlayerWhoTurnsIsCorrectedAndOthersFreezeWithoutExtrapolation() {
        Desk turner = new Desk(Mechanism.BLENDING.link);
        IntStream.range(0, 40).forEach(turn -> turner.play(15, turn % 2 == 0 ? "A" : "D"));
        assertThat(turner.noticed(Happenings.Corrected.class)).anyMatch(correction -> correction.metres() > 0.3);

        List<Integer> framesFrozen = onOffOn(
                new Desk(Mechanism.EXTRAPOLATION.link),
                Mechanism.EXTRAPOLATION,
                desk -> Collections.frequency(
                        desk.steps(600, scene -> scene.others().get(0)), 0));
        assertThat(framesFrozen.get(1)).isGreaterThan(30 + framesFrozen.get(0));
    }

    private static List<Integer> onOffOn(Desk desk, Mechanism mechanism, ToIntFunction<Desk> measure) {
        List<Integer> results = new ArrayList<>();
        for (boolean on : List.of(true, false, true)) {
            desk.pilot.switches().set(mechanism, on);
            results.add(measure.applyAsInt(desk));
        }
        return results;
    }

    private static Corridor.Shot shoot(Desk desk) {
        desk.game.shots.clear();
        desk.play(1, "Mouse1");
        desk.play(60);
        return desk.game.shots.stream()
                .filter(shot -> shot.by().equals("Ada"))
                .findFirst()
                .orElseThrow();
    }
}
