package dev.backblast.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those that each file's release read from it. Times and delays are in milliseconds. */
class StoredTracesTest {
    private static final long MILLI_NANOS = 1_000_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.0/delays.csv       | 0: 40.0, 200: 52.5, 400: lost, 450: 61.0, 800: 45.0, 1000: end
            1.1/round-trips.csv  | 0: 40.0, 200: 52.5, 400: lost, 600: 45.0, 800: end
            1.1/spreadsheet.csv  | 0: 40.0, 250: lost, 500: 62.5, 750: end
            1.1/ping-linux.txt   | 0: 20.0, 201: 27.5, 401: lost, 601: 60.0, 800: end
            1.1/ping-macos.txt   | 0: 10.25, 1000: lost, 2000: 22.0, 3000: end
            1.1/ping-windows.txt | 0: 15.5, 1000: lost, 2000: 24.0, 3000: end
            """)
    void aTraceOfDelaysOpensWhole(String name, String expected) {
        DelayTrace trace = (DelayTrace) TraceFile.read(Path.of("../server/src/test/fixtures", name));

        List<String> changes = new ArrayList<>();
        for (long at = 0; at < trace.lengthNanos(); at += MILLI_NANOS) {
            long delay = trace.delayNanos(at);
            if (at == 0 || delay != trace.delayNanos(at - MILLI_NANOS)) {
                changes.add(at / MILLI_NANOS + ": " + (delay == DelayTrace.LOST ? "lost" : delay / 1e6));
            }
        }
        changes.add(trace.lengthNanos() / MILLI_NANOS + ": end");

        assertThat(String.join(", ", changes)).isEqualTo(expected);
    }

    @Test
    void aMahimahiTraceOpensWholeAndLoops() {
        SlotTrace trace = (SlotTrace) TraceFile.read(Path.of("../server/src/test/fixtures/1.1/mahimahi.down"));

        assertThat(LongStream.range(0, 6).map(slot -> trace.timeNanos(slot) / MILLI_NANOS))
                .containsExactly(2L, 2L, 5L, 9L, 20L, 22L);
    }
}
