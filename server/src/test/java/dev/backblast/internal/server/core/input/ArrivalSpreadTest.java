package dev.backblast.internal.server.core.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalSpreadTest {
    private static final int RATE = 60;

    private final ArrivalSpread spread = new ArrivalSpread(RATE);

    @Property(seed = "1", tries = 100)
    void itsQuantilesAreThoseOfTheLastTenSeconds(@ForAll long seed, @ForAll @IntRange(min = 3, max = 12) int width) {
        SplittableRandom random = new SplittableRandom(seed);
        ArrivalSpread fresh = new ArrivalSpread(RATE);
        long[] samples = random.longs(25 * RATE, 500, 500 + width).toArray();
        LongStream.of(samples).forEach(fresh::add);

        long[] last = LongStream.of(samples).skip(15 * RATE).sorted().toArray();
        assertThat(fresh.median()).isEqualTo(last[299]);
        assertThat(fresh.median() + fresh.depth()).isEqualTo(last[587]);
    }

    @ParameterizedTest
    @CsvSource({"200, 0", "100, 1", "25, 3"})
    void aRareLateInputEarnsNoDepthAFewEarnOneTickAndMoreEarnAllOfIt(int oneLateIn, int depth) {
        add(20 * RATE, i -> i % oneLateIn == oneLateIn - 1 ? 3 : 0);

        assertThat(spread.depth()).isEqualTo(depth);
    }

    @ParameterizedTest
    @ValueSource(ints = {-8, 8})
    void aNewRouteMovesTheMedianAndNotTheDepth(int ticks) {
        add(10 * RATE, i -> 0);
        add(3 * RATE, i -> ticks);

        assertThat(spread.median()).isEqualTo(ticks);
        assertThat(spread.depth()).isZero();
    }

    @Test
    void recentringForgetsTheTroubleAndKeepsTheSpread() {
        add(10 * RATE, i -> i % 3);
        long before = spread.added();
        add(20, i -> 25);

        spread.recentre(before, -400);

        assertThat(spread.median()).isEqualTo(-400);
        assertThat(spread.depth()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.01, -0.0001, 0.0001, 0.01})
    void aDriftingClockIsFollowedForHoursThroughJitter(double drift) {
        SplittableRandom random = new SplittableRandom(1);
        int samples = 3 * 3600 * RATE;
        add(samples, i -> (int) Math.floor(i * drift + 3 * random.nextDouble()));

        assertThat((double) spread.median()).isCloseTo(samples * drift + 1, within(2.0));
        assertThat(spread.depth()).isBetween(1, 4);
    }

    private void add(int count, IntUnaryOperator sample) {
        IntStream.range(0, count).map(sample).forEach(value -> {
            spread.add(value);
            spread.endTick();
        });
    }
}
