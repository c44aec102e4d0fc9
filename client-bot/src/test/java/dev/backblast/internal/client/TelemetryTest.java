package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.sim.LoadedGame;
import org.junit.jupiter.api.Test;

class TelemetryTest {
    @Test
    void extraStepsShowEvenWhenReportsAreLostOrReordered() {
        Measurements measured = new Measurements();
        Telemetry telemetry = new Telemetry(new LoadedGame(new ArenaFactory(), 60, "", ""), measured);
        for (long ticks : new long[] {60, 240, 120}) {
            Stats stats = new Stats();
            stats.ticks = ticks;
            stats.steps = 2 * ticks;
            stats.inputsByWait[3] = ticks;
            telemetry.report(stats);
        }
        assertThat(measured.metrics().asMap())
                .containsEntry("steps_per_tick", 2.0)
                .containsEntry("input_wait_ms.count", 240.0);
    }
}
