package dev.backblast.benchmark;

import org.openjdk.jmh.annotations.Benchmark;

/** One tick of a room of sixteen: movement, rockets and rules. */
public class StepBenchmark extends Quick {
    private final Brawl brawl = new Brawl();

    @Benchmark
    public long roomTick() {
        brawl.tick();
        return brawl.world.tick();
    }
}
