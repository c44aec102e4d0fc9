package dev.backblast.internal.server.service;

import dev.backblast.internal.server.admin.ResultStatus;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.logging.Logging;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where a server's results go. Each sink has a courier of its own, so that a stuck one holds up no other. What a sink has
 * not taken goes to the fallback, and so does everything if there is no sink.
 *
 * <pre>
 * World.report -+-> --results ---+
 *               +-> onResult ----+-> standard output, or an embedded server's log -> an error in the log
 *               +-- neither -----+
 * </pre>
 */
public final class ResultPost implements Consumer<Result>, ResultStatus {
    static final int MAX_WAITING = 1024;

    /** More than there can be rooms, which all report at once when a server is closed. */
    private static final int MAX_WAITING_FOR_FALLBACK = 1 << 17;

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(ResultPost.class);

    private final List<ResultCourier> sinks = new ArrayList<>();
    private final ResultCourier fallback;
    private final AtomicLong fellBack = new AtomicLong();
    private final Consumer<String> lastResort;
    private volatile boolean closed;

    /** Takes the sinks by their names, and what writes a line to the fallback or else throws. */
    ResultPost(Map<String, ResultCourier.Sink> named, Consumer<String> lastResort) {
        this.lastResort = lastResort;
        fallback = new ResultCourier(
                "their fallback", line -> lastResort.accept(line.json()), MAX_WAITING_FOR_FALLBACK, this::lose);
        named.forEach(
                (name, sink) -> sinks.add(new ResultCourier(name, sink, MAX_WAITING, line -> fallBack(name, line))));
    }

    /** The fallback of the {@code server} command. */
    public static void print(String line) {
        try {
            // System.out would keep an error to itself, and may not speak UTF-8.
            new FileOutputStream(FileDescriptor.out).write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The fallback of a server within another program. */
    public static void log(String line) {
        Logger results = LoggerFactory.getLogger(Logging.RESULTS);
        if (results.isWarnEnabled()) {
            results.warn("{}", line);
        } else {
            System.err.println(line);
        }
    }

    /** For a server in virtual time, which has no threads. */
    public static void logAtOnce(Result result) {
        log(new ResultLine(result, Instant.now()).json());
    }

    @Override
    public void accept(Result result) {
        ResultLine line = new ResultLine(result, Instant.now());
        if (closed) {
            lastResort.accept(line.json()); // A room that was stuck has come back, and holds up nobody now.
        } else {
            (sinks.isEmpty() ? List.of(fallback) : sinks).forEach(courier -> courier.carry(line));
        }
    }

    @Override
    public int waiting() {
        return couriers().mapToInt(ResultCourier::waiting).sum();
    }

    @Override
    public long fellBack() {
        return fellBack.get();
    }

    @Override
    public boolean isFailing() {
        return couriers().anyMatch(ResultCourier::isFailing);
    }

    boolean isOwnThread() {
        return couriers().anyMatch(ResultCourier::isOwnThread);
    }

    /** Returns once every result is with its sink or in the fallback. On a sink's thread, it leaves that to others. */
    void close() {
        if (!isOwnThread()) {
            close(PATIENCE);
        }
    }

    void close(Duration patience) {
        long deadlineNanos = System.nanoTime() + patience.toNanos();
        sinks.forEach(sink -> sink.close(deadlineNanos));
        // An interrupt may cut the sinks short, but not the fallback.
        boolean interrupted = Thread.interrupted();
        fallback.close(System.nanoTime() + PATIENCE.toNanos());
        closed = true;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void fallBack(String sink, ResultLine line) {
        if (!line.fallsBack()) {
            return;
        } else if (fellBack.getAndIncrement() == 0) {
            LOG.error("A result has not reached {} in time, so it goes to the fallback, as may others", sink);
        }
        fallback.carry(line);
    }

    /** Not even the fallback takes results, as when nobody reads the standard output. */
    private void lose(ResultLine line) {
        fellBack.addAndGet(sinks.isEmpty() ? 1 : 0);
        LOG.error("A result could not be written anywhere: {}", line.json());
    }

    private Stream<ResultCourier> couriers() {
        return Stream.concat(sinks.stream(), Stream.of(fallback));
    }
}
