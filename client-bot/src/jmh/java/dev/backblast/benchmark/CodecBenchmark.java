package dev.backblast.benchmark;

import dev.backblast.arena.Arena;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Tuple;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A room of sixteen against its frame of three ticks before, and a ring of six inputs. */
public class CodecBenchmark extends Quick {
    private static final long LAST_INPUT = Wire.FIRST_INPUT + 5;

    private final Brawl brawl = new Brawl();
    private final Layout layout = brawl.game.layout();
    private final WorldCodec codec = new WorldCodec(layout);
    private final Frame base = new Frame(layout);
    private final Frame frame = new Frame(layout);
    private final WorldView baseView = new WorldView(layout);
    private final WorldView view = new WorldView(layout);
    private final InputRing ring = new InputRing(brawl.game);
    private final BitBuffer worldBits = new BitBuffer();
    private final BitBuffer inputBits = new BitBuffer();

    @Setup
    public void play() {
        IntStream.range(0, 600).forEach(unused -> brawl.tick());
        brawl.world.capture(base);
        write(base, null);
        codec.read(worldBits, base.tick(), view, 0, baseView);
        IntStream.range(0, 3).forEach(unused -> brawl.tick());
        brawl.world.capture(frame);
        writeWorld();
        Tuple input = new Tuple(Arena.INPUT);
        for (long number = Wire.FIRST_INPUT; number <= LAST_INPUT; number++) {
            input.add(Arena.AIM, 5);
            ring.put(number, input, 0);
        }
        writeInputs();
    }

    @Benchmark
    public int writeWorld() {
        return write(frame, base);
    }

    @Benchmark
    public WorldView readWorld() {
        worldBits.truncate(worldBits.length());
        codec.read(worldBits, frame.tick(), baseView, 0, view);
        return view;
    }

    @Benchmark
    public int writeInputs() {
        inputBits.clear();
        ring.write(Wire.FIRST_INPUT, LAST_INPUT, inputBits);
        return inputBits.length();
    }

    @Benchmark
    public long readInputs() {
        inputBits.truncate(inputBits.length());
        return ring.read(LAST_INPUT, inputBits);
    }

    private int write(Frame now, @Nullable Frame before) {
        worldBits.clear();
        WorldCodec.writeSlotCount(now.slots(), worldBits);
        for (int slot = 0; slot < now.slots(); slot++) {
            if (now.kind(slot) == Layout.EMPTY) {
                WorldCodec.writeEmpty(worldBits);
            } else {
                codec.writeEntity(now, before, slot, worldBits);
            }
        }
        codec.writePersonal(now, before, 0, worldBits);
        return worldBits.length();
    }
}
