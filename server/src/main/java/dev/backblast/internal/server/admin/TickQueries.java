package dev.backblast.internal.server.admin;

import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TickMonitor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The admin port's one way to the tick thread. However many clients ask, that thread sees one small batch at a time,
 * twenty times a second at most, and only copies values: the admin thread formats them. For the admin thread only.
 */
final class TickQueries {
    static final int MAX_BATCH = 8;
    static final int MAX_WAITING = 64;
    private static final long PERIOD_NANOS = 50_000_000;
    private static final long TIMEOUT_SECONDS = 3;

    private final ServerHost host;
    private final ScheduledExecutorService adminThread;
    private final Map<Object, Query<?>> waiting = new LinkedHashMap<>();
    private boolean batchUnderWay;
    private long lastBatchNanos = System.nanoTime() - PERIOD_NANOS;

    private record Query<T>(Function<TickMonitor, T> reader, CompletableFuture<T> answer) {
        /** Reads on the tick thread, and returns the part that the admin thread does. */
        Runnable read(TickMonitor monitor) {
            T value = reader.apply(monitor);
            return () -> answer.complete(value);
        }
    }

    TickQueries(ServerHost host, ScheduledExecutorService adminThread) {
        this.host = host;
        this.adminThread = adminThread;
    }

    /** Answers with the next batch, or fails when too many wait or no tick comes. Equal readers share an answer. */
    <T> CompletableFuture<T> ask(Function<TickMonitor, T> reader) {
        waiting.values().removeIf(query -> query.answer().isDone());
        if (waiting.size() == MAX_WAITING && !waiting.containsKey(reader)) {
            return CompletableFuture.failedFuture(new RejectedExecutionException("too many viewers"));
        }
        @SuppressWarnings("unchecked") // Each query is filed under its own reader.
        Query<T> query = (Query<T>) waiting.computeIfAbsent(reader, unused -> new Query<>(reader, expiring()));
        scheduleBatch();
        return query.answer();
    }

    private static <T> CompletableFuture<T> expiring() {
        return new CompletableFuture<T>().orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    private void scheduleBatch() {
        if (!batchUnderWay && !waiting.isEmpty()) {
            batchUnderWay = true;
            long delayNanos = lastBatchNanos + PERIOD_NANOS - System.nanoTime();
            var unused = adminThread.schedule(this::runBatch, delayNanos, TimeUnit.NANOSECONDS);
        }
    }

    private void runBatch() {
        lastBatchNanos = System.nanoTime();
        List<Query<?>> batch = waiting.values().stream().limit(MAX_BATCH).toList();
        waiting.values().removeAll(batch);
        var unused = host.ask(monitor ->
                        batch.stream().map(query -> query.read(monitor)).toList())
                .whenCompleteAsync(
                        (deliveries, failure) -> {
                            batchUnderWay = false;
                            if (failure == null) {
                                deliveries.forEach(Runnable::run);
                            } else {
                                batch.forEach(query -> query.answer().completeExceptionally(failure));
                            }
                            scheduleBatch();
                        },
                        adminThread);
    }
}
