package dev.backblast.internal.server.host;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the tick thread from another, and says where it is when it stands still. */
final class Watchdog implements AutoCloseable {
    private static final long POLL_NANOS = 250_000_000;
    private static final long TELL_NANOS = 1_000_000_000;

    // A server is given up once its players must have timed out, but within these bounds.
    private static final long LEAST_PATIENCE_NANOS = 10_000_000_000L;
    private static final long MOST_PATIENCE_NANOS = 60_000_000_000L;

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

    private final Thread tickThread;
    private final TickMonitor monitor;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("backblast-watchdog", true));
    private final CompletableFuture<Void> stuck = new CompletableFuture<>();
    private long lastTickNanos;
    private boolean told;

    /** Counted in polls rather than by the clock, so that a pause of the whole process is blamed on nobody. */
    private volatile long stillNanos;

    Watchdog(Thread tickThread, TickMonitor monitor) {
        this.tickThread = tickThread;
        this.monitor = monitor;
    }

    void start() {
        var unused = thread.scheduleWithFixedDelay(this::poll, POLL_NANOS, POLL_NANOS, TimeUnit.NANOSECONDS);
    }

    /** Fails with a {@link TimeoutException} once the players must have timed out. */
    CompletableFuture<Void> stuck() {
        return stuck;
    }

    long stillNanos() {
        return stillNanos;
    }

    /** Words for the room that the tick thread is in, or else nothing. */
    String where() {
        return monitor.core().busyRoom().map(room -> " in room " + room).orElse("");
    }

    void poll() {
        long tickNanos = monitor.lastTickNanos();
        long still = tickNanos == lastTickNanos ? stillNanos + POLL_NANOS : 0;
        stillNanos = still;
        lastTickNanos = tickNanos;
        told &= still > 0;
        boolean hopeless =
                still >= Math.max(LEAST_PATIENCE_NANOS, Math.min(MOST_PATIENCE_NANOS, monitor.longestTimeoutNanos()));
        if (!told && (hopeless || (still >= TELL_NANOS && !where().isEmpty()))) {
            told = true;
            Exception here = new Exception("the tick thread is here");
            here.setStackTrace(tickThread.getStackTrace());
            LOG.error("The server has stood still for {} s{}, and no room can play", still / TELL_NANOS, where(), here);
        }
        if (hopeless) {
            stuck.completeExceptionally(new TimeoutException());
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
