package dev.backblast.internal.sim;

import static dev.backblast.internal.sim.Ticks.PARTS;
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
            @ForAll @IntRange(min = 10, max = 900) int tenths,
            @ForAll @IntRange(min = 1, max = 120) int leniency) {
        SplittableRandom random = new SplittableRandom(seed);
        LenientRateLimiter limiter = new LenientRateLimiter(leniency);
        List<Long> shots = new ArrayList<>();
        for (long tick = 0;
                shots.size() < 30;
                tick += random.nextInt(10) == 0 ? random.nextInt(tenths / 3) : random.nextInt(2)) {
            if (limiter.tryAcquire(tick, tenths * PARTS / 10)) {
                shots.add(tick);
                long now = tick;
                assertThat(IntStream.range(0, shots.size()))
                        .allMatch(
                                first -> shots.size() - first <= 10 * (now - shots.get(first) + leniency) / tenths + 1);
            }
        }
    }

    @Property(seed = "2", tries = 300)
    void delaysWithinTheLeniencyLoseNoHonestShot(
            @ForAll long seed,
            @ForAll @IntRange(min = 10, max = 900) int tenths,
            @ForAll @IntRange(max = 30) int leniency) {
        SplittableRandom random = new SplittableRandom(seed);
        StrictRateLimiter client = new StrictRateLimiter();
        LenientRateLimiter server = new LenientRateLimiter(leniency);
        int mostDelay = Math.max(0, tenths % 10 == 0 ? leniency : leniency - 1); // A fraction takes up to a tick of it.
        long arrival = 0;
        for (long input = 0; input < 2000; input++) {
            if (random.nextInt(10) > 0 && client.ready(input)) {
                client.acquire(input, tenths * PARTS / 10);
                arrival = Math.max(arrival, input + random.nextInt(mostDelay + 1));
                assertThat(server.tryAcquire(arrival, tenths * PARTS / 10)).isTrue();
            }
        }
    }

    @Test
    void anEarlyShotDoesNotResetTheTimerAndARefusedOneLeavesItAlone() {
        LenientRateLimiter limiter = new LenientRateLimiter(15);
        assertThat(LongStream.of(0, 44, 45, 104, 105).mapToObj(tick -> limiter.tryAcquire(tick, 60 * PARTS)))
                .containsExactly(true, false, true, false, true);
    }

    @Test
    void theStrictLimiterForgivesNothing() {
        assertThat(taken(60 * PARTS, LongStream.of(0, 59, 70, 129, 130))).containsExactly(0L, 70L, 130L);
    }

    @Test
    void aHeldTriggerKeepsTheFractionOfATick() {
        assertThat(taken(48 * PARTS / 10, LongStream.range(0, 30))).containsExactly(0L, 5L, 10L, 15L, 20L, 24L, 29L);
    }

    private static List<Long> taken(long cooldownParts, LongStream inputs) {
        StrictRateLimiter limiter = new StrictRateLimiter();
        List<Long> taken = new ArrayList<>();
        inputs.forEach(input -> {
            if (limiter.ready(input)) {
                limiter.acquire(input, cooldownParts);
                taken.add(input);
            }
        });
        return taken;
    }
}
