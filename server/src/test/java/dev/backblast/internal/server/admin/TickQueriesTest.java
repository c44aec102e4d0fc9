package dev.backblast.internal.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TickQueriesTest {
    private final ServerHost host = new ServerHost(
            Configuration.EMPTY.with(HostOptions.BIND, "127.0.0.1:0"),
            Key.DEVELOPMENT,
            new ServerSetup(ServerSettings.DEFAULTS, Games.load(Games.find(null, List.of()), 60, null), 1));
    private final ScheduledExecutorService adminThread = Executors.newSingleThreadScheduledExecutor();
    private final TickQueries queries = new TickQueries(host, adminThread);

    TickQueriesTest() throws IOException {}

    @AfterEach
    void close() {
        adminThread.shutdownNow();
        host.close();
    }

    @Test
    void aThousandViewersOfOneThingCostOneReading() throws Exception {
        AtomicInteger readings = new AtomicInteger();
        Function<TickMonitor, Integer> reader = monitor -> readings.incrementAndGet();

        assertThat(askTogether(1_000, viewer -> reader))
                .map(CompletableFuture::join)
                .containsOnly(1);
    }

    @Test
    void viewersOfDifferentThingsBeyondTheBoundAreRefusedAtOnce() throws Exception {
        List<CompletableFuture<Integer>> answers =
                askTogether(TickQueries.MAX_WAITING + 1, viewer -> monitor -> viewer);

        assertThat(answers.get(TickQueries.MAX_WAITING)).isCompletedExceptionally();
        assertThat(answers.get(TickQueries.MAX_BATCH).join())
                .as("in the second batch")
                .isEqualTo(TickQueries.MAX_BATCH);
    }

    private List<CompletableFuture<Integer>> askTogether(
            int viewers, IntFunction<Function<TickMonitor, Integer>> readers) throws Exception {
        return adminThread
                .submit(() -> IntStream.range(0, viewers)
                        .mapToObj(readers)
                        .map(queries::ask)
                        .toList())
                .get();
    }
}
