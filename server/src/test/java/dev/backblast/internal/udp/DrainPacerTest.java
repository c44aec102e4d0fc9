package dev.backblast.internal.udp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrainPacerTest {
    private static final long TICK_NANOS = 16_666_667;

    @Test
    void aLargeBufferIsReadOnlyAtTicks() {
        assertThat(waitAfterATick(4 << 20, 1000, 40)).isGreaterThan(TICK_NANOS);
    }

    @Test
    void aSmallBufferIsReadBeforeItIsHalfFull() {
        // 208 KB holds 512 small datagrams, or 184 connection requests.
        assertThat(waitAfterATick(212_992, 500, 40)).isLessThan(TICK_NANOS * 256 / 500);
        assertThat(waitAfterATick(212_992, 833, 1078)).isLessThan(TICK_NANOS * 92 / 833);
    }

    @Test
    void itRelaxesOnceTheFloodIsOver() {
        DrainPacer pacer = new DrainPacer(212_992, 0);
        IntStream.range(0, 833).forEach(i -> pacer.received(1078));
        long dueNanos = 0;
        for (int tick = 1; tick <= 300; tick++) {
            dueNanos = pacer.drained(tick * TICK_NANOS);
        }
        assertThat(dueNanos).isGreaterThan(301 * TICK_NANOS);
    }

    private static long waitAfterATick(int bufferBytes, int datagrams, int length) {
        DrainPacer pacer = new DrainPacer(bufferBytes, 0);
        IntStream.range(0, datagrams).forEach(i -> pacer.received(length));
        return pacer.drained(TICK_NANOS) - TICK_NANOS;
    }
}
