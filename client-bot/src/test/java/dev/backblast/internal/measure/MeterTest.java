package dev.backblast.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.client.Outcome;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.Ticks;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeterTest {
    private final MeasuredPeriod period = new MeasuredPeriod();
    private final ChartFeed charts = new ChartFeed(period);
    private final Recorder recorder = charts.newRecorder();
    private final Meter meter = new Meter(recorder, null);

    MeterTest() {
        period.set(seconds(10), seconds(20));
    }

    @Test
    void aShotCountsByWhenItWasAnimatedAndAllOfThemAreCharted() {
        List.of(9, 19, 21).forEach(second -> at(second, () -> meter.actionStarted(Arena.FIRE)));
        at(
                22,
                () -> List.of(Outcome.REFUSED, Outcome.DONE, Outcome.VOID)
                        .forEach(outcome -> meter.actionSettled(Arena.FIRE, outcome, 0, false)));

        assertThat(recorder.measurements().metrics().asMap())
                .containsEntry("shots_animated", 1.0)
                .containsEntry("shots_spawned", 1.0);
        assertThat(charts.present().metrics().asMap())
                .containsEntry("shots_ghost", 1.0)
                .containsEntry("shots_void", 1.0);
    }

    @Test
    void rollbacksAndRoundTripsReachTheirMetricsWithinThePeriodOnly() {
        at(9, () -> meter.rolledBack(99, true));
        at(10, () -> meter.rolledBack(0.5, false));
        at(11, () -> meter.rolledBack(4.5, true));
        at(12, () -> meter.roundTrip(30_000_000));
        at(20, () -> meter.roundTrip(99_000_000));

        assertThat(recorder.measurements().metrics().asMap())
                .containsEntry("rollbacks", 2.0)
                .containsEntry("snaps", 1.0)
                .containsEntry("correction_m.mean", 2.5)
                .containsEntry("rtt_ms.max", 30.0);
    }

    @Test
    void theServersCountersAddUpEvenWhenReportsAreLostOrReordered() {
        StatsMeter reports = new StatsMeter(100);
        for (long ticks : new long[] {100, 400, 200}) {
            Stats stats = new Stats();
            stats.ticks = ticks;
            stats.steps = 2 * ticks;
            stats.starvedTicks = ticks / 25;
            stats.inputsByWait[3] = ticks;
            stats.ticksByDepth[1] = ticks;
            stats.tickMaxMicros = 900;
            at(15, () -> reports.measure(stats, recorder));
        }

        assertThat(recorder.measurements().allMetrics().asMap())
                .containsEntry("steps_per_tick", 2.0)
                .containsEntry("input_starved_pct", 4.0)
                .containsEntry("input_wait_ms.count", 400.0)
                .containsEntry("input_wait_ms.mean", 30.0)
                .containsEntry("buffer_depth_ms.p50", 10.0)
                .containsEntry("server_slowest_tick_ms.max", 0.9);
    }

    @Test
    void theGeneratorCountsTheWholeTicksThatItsLatenessCost() {
        Lateness lateness = new Lateness(recorder);
        lateness.woke(seconds(11), 25_000_000, 100);
        lateness.woke(seconds(12), 1_000_000, 100);

        assertThat(recorder.measurements().timing().asMap())
                .containsEntry("generator_missed_ticks", 2.0)
                .containsEntry("generator_late_ms.max", 25.0);
    }

    private void at(int second, Runnable observation) {
        recorder.setTime(seconds(second));
        observation.run();
    }

    private static long seconds(int count) {
        return count * Ticks.NANOS_PER_SECOND;
    }
}
