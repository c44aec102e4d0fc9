package dev.backblast.internal.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.measure.Count;
import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.SampleRuns;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitSearchTest {
    private final Progress quiet = Progress.silent();

    /** Each bot adds a millisecond to everybody's round trip. */
    @ParameterizedTest
    @CsvSource({
        "16, 300, 273, 300, thresholds, 0",
        "500, 40, 37, 40, thresholds, 0",
        "16, 5000, 1000, 1000, nothing, 0",
        "16, 0, 0, 0, thresholds, 99"
    })
    void findsTheLargestPopulationThatHolds(int first, int capacity, int least, int most, String cause, int exitCode) {
        Report report = LimitSearch.find(first, 1000, bots -> report(bots, load(bots), capacity), quiet);

        assertThat(report.limit().largestHeld()).isBetween(least, most);
        assertThat(report.limit().limitedBy()).isEqualTo(cause);
        assertThat(report.run().bots()).isEqualTo(Math.max(1, report.limit().largestHeld()));
        assertThat(report.verdict().exitCode()).isEqualTo(exitCode);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void doesNotBlameTheServerForTheGenerator(boolean outOfSockets) {
        IntFunction<Report> run = bots -> {
            Results results = load(bots);
            if (bots > 64 && outOfSockets) {
                results.failGenerator("out of file descriptors");
            } else if (bots > 64) {
                results.generator().count(Count.GENERATOR_MISSED_MICROS, 500_000);
            }
            return report(bots, results, 5000);
        };
        Limit limit = LimitSearch.find(16, 1000, run, quiet).limit();

        assertThat(limit.describe()).contains("64 bots", "The generator was the limit");
    }

    private static Results load(int bots) {
        Results results = new Results(List.of("bots"), List.of());
        SampleRuns.addBot(results, "bot", "bots", bots, 1, 0);
        return results;
    }

    private static Report report(int bots, Results results, int capacity) {
        return SampleRuns.sized(bots, results, "rtt_ms.max<=" + capacity);
    }
}
