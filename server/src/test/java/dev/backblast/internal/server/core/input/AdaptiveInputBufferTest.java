package dev.backblast.internal.server.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Fixed;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each input's aim is its place in the sequence, so a test can see which one a tick played. */
class AdaptiveInputBufferTest {
    private final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);
    private final Stats stats = new Stats();
    private final ServerCounters counters = new ServerCounters();
    private final AdaptiveInputBuffer buffer = new AdaptiveInputBuffer(game, OptionalInt.empty(), stats, counters);
    private final InputRing ring = new InputRing(game);
    private final Tuple played = new Tuple(Arena.INPUT);
    private int made;
    private int clientShift;

    @Test
    void aBurstIsPlayedOneInputATickAndInOrder() {
        arrive(5);

        assertThat(IntStream.range(0, 5).map(unused -> tick())).containsExactly(0, 1, 2, 3, 4);
        assertThat(stats.starvedTicks).isZero();
        assertThat(stats.inputsByWait).startsWith(1, 1, 1, 1, 1, 0);
    }

    @Test
    void whenDryItRepeatsTheMovementForAQuarterOfASecondAndThenKeepsOnlyTheAim() {
        steady(8);

        for (int dry = 1; dry <= 20; dry++) {
            assertThat(tick()).isEqualTo(7);
            assertThat(played.get(Arena.RUN)).isEqualTo(dry <= 15 ? 1 : 0);
        }
        assertThat(stats.starvedTicks).isEqualTo(20);
    }

    @Test
    void aLateInputIsPassedOverRatherThanDelayingTheRest() {
        steady(8);
        tick();
        tick();
        arrive(3);

        assertThat(tick()).isEqualTo(10);
    }

    @Test
    void jitterMakesItAskForTheShiftThatWouldHaveCoveredIt() {
        steady(1);
        for (int round = 0; round < 30; round++) {
            steady(16);
            IntStream.range(0, 3).forEach(unused -> tick());
            arrive(3);
            steady(1);
        }

        assertThat(buffer.depthTicks()).isEqualTo(3);
        assertThat(buffer.wantedShift()).isEqualTo(3);
        assertThat(counters.reanchors).isZero();
    }

    @Test
    void inputsThatStayFarBehindAreReanchoredOnOnceAndNoneIsPlayedTwice() {
        steady(60);
        IntStream.range(0, 20).forEach(unused -> tick());
        steady(30);
        long starved = stats.starvedTicks;

        int last = tick(1);
        assertThat(tick(1)).isEqualTo(last + 1).isEqualTo(made - 1);
        assertThat(stats.starvedTicks).isEqualTo(starved);
        assertThat(counters.reanchors).isEqualTo(1);
    }

    @Test
    void aLongerRouteIsLearntEvenIfEachPacketLooksLikeTheEndOfAnOutage() {
        steady(60);
        clientShift = 12;
        for (int packet = 0; packet < 60; packet++) {
            IntStream.range(0, 5).forEach(unused -> tick());
            tick(6);
        }

        assertThat(buffer.wantedShift()).isGreaterThan(clientShift);
    }

    @Test
    void aClientThatSendsTwiceAsFastCannotFillIt() {
        for (int tick = 0; tick < 500; tick++) {
            tick(2);
            assertThat(buffer.newest() - buffer.played()).isLessThan(60);
        }
        assertThat(LongStream.of(stats.inputsByWait).sum() + stats.starvedTicks).isEqualTo(500);
    }

    private void steady(int ticks) {
        IntStream.range(0, ticks).forEach(unused -> tick(1));
    }

    private int tick(int arrivals) {
        arrive(arrivals);
        return tick();
    }

    private int tick() {
        buffer.play(played);
        return played.get(Arena.AIM);
    }

    private void arrive(int count) {
        Tuple input = new Tuple(Arena.INPUT);
        input.set(Arena.RUN, 1);
        long first = Wire.FIRST_INPUT + made;
        for (int i = 0; i < count; i++) {
            input.set(Arena.AIM, made++ % Fixed.TURN);
            ring.put(first + i, input, 0);
        }
        buffer.receive(ring, first, first + count - 1, clientShift);
    }
}
