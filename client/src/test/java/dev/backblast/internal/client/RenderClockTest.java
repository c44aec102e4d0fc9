package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sixty ticks and thirty snapshots a second, with 100 ms of back time. */
class RenderClockTest {
    private final RenderClock clock = new RenderClock(60, 30, Duration.ofMillis(100), 0);
    private final DoubleSummaryStatistics speeds = new DoubleSummaryStatistics();
    private long now;
    private long nextSnapshot;
    private double drawn = Double.NaN;

    @Test
    void itDrawsABackTimeBehindTheArrivals() {
        play(3, tick -> 3);

        assertThat(ticksBehind()).isCloseTo(3 + 6, within(0.01));
        assertThat(speeds.getMin()).isCloseTo(1, within(0.001));
    }

    @Test
    void aBurstOfLateSnapshotsDoesNotMoveIt() {
        play(10, tick -> 3 + Math.max(0, 12 - (tick + 60) % 120));

        assertThat(ticksBehind()).isCloseTo(3 + 6, within(0.01));
        assertThat(speeds.getMax() - speeds.getMin()).isLessThan(0.001);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15})
    void aNewDelayIsFollowedWithinATenthOfRealTime(int delayTicks) {
        play(3, tick -> 10);
        play(8, tick -> delayTicks);

        assertThat(ticksBehind()).isCloseTo(delayTicks + 6, within(0.01));
        assertThat(speeds.getMin()).isGreaterThan(0.899);
        assertThat(speeds.getMax()).isLessThan(1.101);
    }

    @Test
    void aQueueThatDrainsIsCaughtUpWithWithoutAJump() {
        play(3, tick -> 90);
        play(9, tick -> 3);

        assertThat(ticksBehind()).isCloseTo(3 + 6, within(0.5));
        assertThat(speeds.getMax()).isBetween(1.2, 1.46);
    }

    @Test
    void aDelayThatIsSecondsLongerIsFollowedSoon() {
        play(3, tick -> 3);
        play(4, tick -> 123);

        assertThat(ticksBehind()).isCloseTo(123 + 6, within(0.5));
    }

    /** Draws a frame on each tick, while each snapshot takes the given ticks to arrive. */
    private void play(int seconds, LongUnaryOperator delayOfTick) {
        for (long end = now + 60L * seconds; now < end; ) {
            long nanos = Ticks.toNanos(++now, 60);
            for (; nextSnapshot + delayOfTick.applyAsLong(nextSnapshot) <= now; nextSnapshot += 2) {
                clock.arrived(nextSnapshot, nanos);
            }
            if (nextSnapshot > 0) {
                double tick = clock.tickAt(nanos);
                if (!Double.isNaN(drawn)) {
                    speeds.accept(tick - drawn);
                }
                drawn = tick;
            }
        }
    }

    private double ticksBehind() {
        return now - drawn;
    }
}
