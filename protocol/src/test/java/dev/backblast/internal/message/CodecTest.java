package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Field;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CodecTest {
    private static final LoadedGame GAME = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);

    @Property(seed = "1", tries = 300)
    void bitsAndCodesComeBackAsWritten(@ForAll long seed) {
        SplittableRandom writing = new SplittableRandom(seed);
        BitBuffer written = new BitBuffer();
        for (int i = 0; i < 100; i++) {
            written.write(writing.nextInt(), writing.nextInt(32));
            written.writeGolomb(writing.nextInt(1 << writing.nextInt(30)), writing.nextInt(13));
        }
        BitBuffer read = overTheWire(written);
        SplittableRandom expected = new SplittableRandom(seed);
        for (int i = 0; i < 100; i++) {
            int value = expected.nextInt();
            int bits = expected.nextInt(32);
            assertThat(read.read(bits)).isEqualTo(value & ((1 << bits) - 1));
            int coded = expected.nextInt(1 << expected.nextInt(30));
            assertThat(read.readGolomb(expected.nextInt(13))).isEqualTo(coded);
        }
    }

    @Property(seed = "2")
    void anyValueIsCodedAgainstAnyOtherWithinItsStatedWorstCase(
            @ForAll long seed, @ForAll @IntRange(max = 28) int spanBits) {
        SplittableRandom random = new SplittableRandom(seed);
        int min = random.nextInt(2000) - 1000;
        Field field = seed % 5 == 0 ? Field.angle("a") : Field.of("a", min, min + 1 + random.nextInt(1 << spanBits));
        FieldCodec codec = new FieldCodec(field);
        int value = any(field, random);
        int expected = any(field, random);
        BitBuffer bits = new BitBuffer();
        codec.writeDelta(value, expected, bits);

        assertThat(bits.length()).isLessThanOrEqualTo(codec.maxDeltaBits());
        assertThat(codec.readDelta(expected, bits)).isEqualTo(value);
    }

    @Property(seed = "3", tries = 300)
    void anyStretchOfTheInputRingArrivesWhole(@ForAll long seed, @ForAll @IntRange(min = 1, max = 60) int count) {
        SplittableRandom random = new SplittableRandom(seed);
        InputRing client = new InputRing(GAME);
        Tuple input = new Tuple(Arena.INPUT);
        long last = Wire.FIRST_INPUT + 60 + random.nextInt(400);
        int calm = 1 + random.nextInt(20);
        for (long number = Wire.FIRST_INPUT; number <= last; number++) {
            Arena.INPUT.fields().stream()
                    .filter(unused -> random.nextInt(calm) == 0)
                    .forEach(field -> input.set(field, any(field, random)));
            client.put(number, input, random.nextInt(calm) == 0 ? 1 : 0);
        }
        BitBuffer bits = new BitBuffer();
        client.write(last - count + 1, last, bits);
        InputRing server = new InputRing(GAME);

        assertThat(server.read(last, overTheWire(bits))).isEqualTo(last - count + 1);
        for (long number = last - count + 1; number <= last; number++) {
            assertThat(describe(server, number)).isEqualTo(describe(client, number));
        }
    }

    @Test
    void aSecondOfUnchangedInputCollapsesToAFewBytes() {
        InputRing ring = new InputRing(GAME);
        LongStream.range(0, 60).forEach(i -> ring.put(Wire.FIRST_INPUT + i, new Tuple(Arena.INPUT), 0));
        BitBuffer bits = new BitBuffer();
        ring.write(Wire.FIRST_INPUT, Wire.FIRST_INPUT + 59, bits);
        assertThat(bits.length()).isLessThanOrEqualTo(48);
    }

    @Test
    void aRocketOnItsCourseCostsTwoBits() {
        Frame base = rocketOnTick(0, 2000);
        Frame frame = rocketOnTick(20, 2000 + 20 * 500);
        BitBuffer bits = new BitBuffer();
        new WorldCodec(GAME.layout()).writeEntity(frame, base, 0, bits);

        assertThat(bits.length()).isEqualTo(2);
    }

    @Property(seed = "4")
    void aCounterIsWidenedAcrossItsWrap(
            @ForAll int reference, @ForAll @IntRange(min = -32_768, max = 32_767) int ahead) {
        long number = (long) reference + ahead;
        assertThat(Wire.widen(number & 0xFFFF, 16, reference)).isEqualTo(number);
    }

    /** It flies at 30 m/s. */
    private static Frame rocketOnTick(long tick, int x) {
        int[] row = {GAME.layout().code(Arena.ROCKET), 9, 0, x, 28_000, 3000, 0};
        Frame frame = new Frame(GAME.layout());
        frame.reset(tick, 1);
        System.arraycopy(row, 0, frame.rows(), 0, row.length);
        return frame;
    }

    private static String describe(InputRing ring, long number) {
        Tuple input = new Tuple(Arena.INPUT);
        ring.get(number, input);
        return input + " " + ring.shots(number, 0) + " " + ring.actionMask(number);
    }

    private static int any(Field field, SplittableRandom random) {
        return field.min() + random.nextInt(field.max() - field.min() + 1);
    }

    private static BitBuffer overTheWire(BitBuffer bits) {
        Inputs inputs = new Inputs();
        inputs.body.append(bits, 0, bits.length());
        MessageCodec codec = new MessageCodec();
        codec.write(inputs);
        codec.open(codec.payload(), 0, codec.length());
        return ((Inputs) codec.next()).body;
    }
}
