package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backblast.client.Scene;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PilotTest {
    @Test
    void theFiringAnimationComesOnTheFrameOfTheClickWhateverTheLink() {
        Desk desk = new Desk("delay=300ms");
        desk.play(1, "Mouse1");

        assertThat(desk.notices)
                .contains(new Happenings.Fired(desk.session().scene().self().id(), "fire"));
    }

    @Test
    void aScenesListCanBeIndexedBeforeItsSizeWasAsked() {
        assertThat(new Desk("lan").session().scene().others().get(0).alive()).isTrue();
    }

    @Test
    void theKeysAndTheBotsGoOnThroughAChangeOfMode() {
        Desk desk = new Desk("delay=20ms");
        ClientSession before = desk.session();
        desk.harness.server().ask(core -> {
            core.edit(core.rooms().get(0), world -> world.changeMode(""));
            return true;
        });
        desk.play(60, "D");

        assertThat(desk.session()).isNotSameAs(before);
        assertThat(desk.onServer().get(Corridor.RUN)).isEqualTo(1);
        assertThat(desk.session().scene().others()).hasSize(1);
    }

    @Test
    void othersShotsAreHeard() {
        Desk desk = new Desk("lan").warmedUp();
        desk.play(60);

        assertThat(desk.notices)
                .contains(new Happenings.Fired(
                        desk.session().scene().others().get(0).id(), "fire"));
    }

    @Test
    void aPageThatGoesSilentLetsGoOfTheKeys() {
        Desk desk = new Desk("lan");
        desk.play(30, "D");
        desk.leaveFor(Duration.ofMillis(400));
        assertThat(desk.onServer().get(Corridor.RUN))
                .as("a hitch is not a silence")
                .isEqualTo(1);

        desk.leaveFor(Duration.ofMillis(200));
        assertThat(desk.onServer().get(Corridor.RUN)).isZero();
    }

    @Test
    void withNoPageTheClientStaysInTheGameAndHoardsNothing() {
        Desk desk = new Desk("wifi");
        desk.leaveFor(Duration.ofMinutes(5));

        assertThat(desk.pilot.client().happenings().take()).hasSizeLessThan(3);
        assertThat(desk.pilot.client().happenings().starvedPercent()).isLessThan(15);
        assertThat(desk.steps(3, Scene::self, "D")).anyMatch(step -> step > 0);
    }

    @Test
    void theLinkChangesWhilePlayingAndABadOneChangesNothing() {
        Desk desk = new Desk("lan");
        desk.pilot.changeLink("delay=100ms");
        assertThatThrownBy(() -> desk.pilot.changeLink("delay=soon")).hasMessageContaining("link key 'delay'");
        assertThatThrownBy(() -> desk.pilot.changeLink("lte, TRACE =x.csv")).hasMessageContaining("cannot open files");
        desk.play(300);

        assertThat(desk.session().roundTrip().toMillis()).isBetween(195L, 240L);
        assertThat(desk.pilot.link()).hasToString("delay=100ms");
    }

    @Test
    void afterADeadLinkThePersonCanJoinTheBotsAgain() {
        Desk desk = new Desk("lan");
        desk.pilot.changeLink("loss=100%");
        desk.play(15 * 60);
        assertThat(desk.pilot.client().endReason()).contains("timed out", "your link");
        desk.pilot.join();
        desk.play(40 * 60);
        assertThat(desk.pilot.client().endReason()).contains("your link").doesNotContain("key");

        desk.pilot.changeLink("lan");
        desk.pilot.join();
        desk.play(120);
        assertThat(desk.session().scene().players().values()).containsExactlyInAnyOrder("Ada", "Bot 1");
    }

    @Test
    void aServerThatHasStoppedIsBlamedAndNeitherTheLinkNorTheKey() {
        Desk desk = new Desk("lte");
        desk.harness.server().pause(Duration.ofHours(1).toNanos());
        desk.play(3 * 60 + 10);
        assertThat(desk.pilot.client().silence().millis()).isBetween(3000.0, 3200.0);
        assertThat(desk.pilot.client().silence().cause()).contains("the server has stopped");

        for (int attempt = 0; attempt < 3; attempt++) {
            desk.play(40 * 60);
            assertThat(desk.pilot.client().endReason())
                    .contains("the server has stopped")
                    .doesNotContain("key");
            desk.pilot.join();
        }
    }

    @Test
    void leavingFreesTheSeatAtOnceEvenOnASlowLink() {
        Desk desk = new Desk("delay=400ms");
        desk.pilot.close();
        desk.leaveFor(Duration.ofMillis(50));

        assertThat(desk.room().playerCount()).isEqualTo(1);
    }

    @Test
    void aPromptFrameIsDrawnAsOfNowWhateverThePagesClockReads() {
        FrameClock clock = new FrameClock();
        for (long pageNanos : List.of(5L, 1L << 60, 0L)) {
            assertThat(clock.timeOf(pageNanos, 1L << 40)).isEqualTo(1L << 40);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60, 144, 240})
    void movementIsEvenAtAnyFrameRateThoughRequestsComeUnevenly(int frameRate) {
        Desk desk = new Desk("lan");
        SplittableRandom random = new SplittableRandom(frameRate);
        long startNanos = desk.harness.nowNanos();
        List<Integer> positions = new ArrayList<>();
        for (int frame = 1; frame <= 6 * frameRate; frame++) {
            long pageNanos = Ticks.toNanos(frame, frameRate);
            desk.harness.runUntil(startNanos + pageNanos + random.nextLong(4_000_000));
            desk.pilot.frame(new Hands(List.of("D"), OptionalDouble.empty()), pageNanos);
            positions.add(desk.session().scene().self().x());
        }

        for (int frame = 5 * frameRate; frame < positions.size(); frame++) {
            assertThat((double) positions.get(frame) - positions.get(frame - 1))
                    .isCloseTo(60.0 * Corridor.STEP / frameRate, withinPercentage(10));
        }
    }
}
