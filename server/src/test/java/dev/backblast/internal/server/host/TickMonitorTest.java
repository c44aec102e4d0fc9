package dev.backblast.internal.server.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Games;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TickMonitorTest {
    private static final long MILLISECOND = 1_000_000;

    private final ServerCore core = new ServerCore(
            new ServerSetup(ServerSettings.DEFAULTS, Games.load(Games.find(null, List.of()), 60, null), 1),
            Key.DEVELOPMENT,
            1,
            List.of(),
            new SplittableRandom(1),
            () -> 0,
            (to, data, length) -> {},
            0);
    private final TickMonitor monitor = new TickMonitor(core, 0);

    @Test
    void healthFollowsTicksAndNotWakeUps() {
        long tickNanos = monitor.nextTickNanos();
        monitor.advance(tickNanos);
        monitor.advance(tickNanos + MILLISECOND);

        assertThat(monitor.isTicking(tickNanos + TickMonitor.STALL_NANOS - 1)).isTrue();
        assertThat(monitor.isTicking(tickNanos + TickMonitor.STALL_NANOS)).isFalse();
        monitor.advance(tickNanos + TickMonitor.STALL_NANOS);
        assertThat(monitor.isTicking(tickNanos + TickMonitor.STALL_NANOS)).isTrue();
    }

    @Test
    void aTickOverrunsWhenLatenessAndWorkTogetherExceedItsPeriod() {
        monitor.cycleFinished(0, 16 * MILLISECOND, 0);
        monitor.cycleFinished(10 * MILLISECOND, 8 * MILLISECOND, 0);
        monitor.cycleFinished(0, 5_000 * MILLISECOND, 0);

        assertThat(monitor.overruns()).isEqualTo(2);
        assertThat(monitor.workTime().counts()).containsExactly(0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1);
        assertThat(monitor.lateness().sumSeconds()).isCloseTo(0.010, within(1e-9));
    }
}
