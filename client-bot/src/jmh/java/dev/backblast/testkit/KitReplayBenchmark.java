package dev.backblast.testkit;

import dev.backblast.benchmark.Quick;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** A passing kit test of one minute, with and without the replay that would be written if it failed. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 8, time = 2)
public class KitReplayBenchmark extends Quick {
    @Param({"2", "16"})
    public int bots;

    @Param({"false", "true"})
    public boolean keepsReplay;

    @Benchmark
    public long passingTest() {
        try (Match match = new MatchBuilder(new StartedMatches(1, keepsReplay)).start()) {
            match.bot().behavior("fighter").link("lte").join(bots);
            match.advance(Duration.ofMinutes(1));
            return match.ticks();
        }
    }
}
