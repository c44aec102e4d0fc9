package dev.backblast.internal.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TickScheduleTest {
    @Test
    void inDaysOfUptimeEachTickRunsExactlyOnce() {
        long start = Long.MAX_VALUE - Duration.ofDays(1).toNanos(); // A monotonic clock may start anywhere, and wrap.
        long length = Duration.ofDays(3).toNanos();
        TickSchedule schedule = new TickSchedule(60, start);
        SplittableRandom random = new SplittableRandom(1);
        long ticks = 0;
        for (long elapsed = 0; elapsed < length; ) {
            elapsed = Math.min(length, elapsed + random.nextInt(200_000_000));
            ticks -= schedule.skipBacklog(start + elapsed);
            while (schedule.takeTick(start + elapsed)) {
                ticks++;
            }
        }
        assertThat(ticks).isEqualTo(3L * 24 * 3600 * 60);
        assertThat(schedule.nextNanos()).isEqualTo(start + length + 16_666_666);
    }
}
