package dev.backblast.internal.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PrometheusMetricsTest {
    /** Prints the lowest reading that it gets while collections are under way. */
    static final class Collecting {
        public static void main(String[] args) {
            System.gc();
            long lowest = PrometheusMetrics.heapAfterGcBytes();
            for (int i = 0; i < 20; i++) {
                CompletableFuture<Void> collection = CompletableFuture.runAsync(System::gc);
                while (!collection.isDone()) {
                    lowest = Math.min(lowest, PrometheusMetrics.heapAfterGcBytes());
                }
            }
            System.out.print("lowest " + lowest);
        }
    }

    @Test
    @Timeout(120)
    void theHeapAfterACollectionIsKnownAlsoDuringAConcurrentOne() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseZGC",
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Collecting.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .containsPattern("lowest [1-9]");
    }
}
