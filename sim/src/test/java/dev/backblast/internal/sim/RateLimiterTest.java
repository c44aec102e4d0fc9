package dev.backblast.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    @Property(seed = "1", tries = 300)
    void nobodyBeatsTheBound(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 90) int cooldown,
            @ForAll @IntRange(max = 120) int leniency) {
        SplittableRandom random = new SplittableRandom(seed);
        LenientRateLimiter limiter = new LenientRateLimiter(cooldown, leniency);
        List<Long> shots = new ArrayList<>();
        for (long tick = 0;
                shots.size() < 30;
                tick += random.nextInt(10) == 0 ? random.nextInt(3 * cooldown) : random.nextInt(2)) {
            if (limiter.tryAcquire(tick)) {
                shots.add(tick);
                long now = tick;
                assertThat(IntStream.range(0, shots.size()))
                        .allMatch(first -> shots.size() - first <= (now - shots.get(first) + leniency) / cooldown + 1);
            }
        }
    }

    @Property(seed = "2", tries = 300)
    void delaysWithinTheLeniencyLoseNoHonestShot(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 90) int cooldown,
            @ForAll @IntRange(max = 30) int leniency) {
        SplittableRandom random = new SplittableRandom(seed);
        StrictRateLimiter client = new StrictRateLimiter(cooldown);
        LenientRateLimiter server = new LenientRateLimiter(cooldown, leniency);
        long arrival = 0;
        for (long input = 0; input < 2000; input++) {
            if (random.nextInt(10) > 0 && client.tryAcquire(input)) {
                arrival = Math.max(arrival, input + random.nextInt(leniency + 1));
                assertThat(server.tryAcquire(arrival)).isTrue();
            }
        }
    }

    @Test
    void anEarlyShotDoesNotResetTheTimerAndARefusedOneLeavesItAlone() {
        LenientRateLimiter limiter = new LenientRateLimiter(60, 15);
        assertThat(LongStream.of(0, 44, 45, 104, 105).mapToObj(limiter::tryAcquire))
                .containsExactly(true, false, true, false, true);
    }

    @Test
    void theStrictLimiterForgivesNothing() {
        StrictRateLimiter limiter = new StrictRateLimiter(60);
        assertThat(LongStream.of(0, 59, 70, 129, 130).mapToObj(limiter::tryAcquire))
                .containsExactly(true, false, true, false, true);
    }
}
