package dev.backblast.internal.server.service;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands results to one sink in order, on a thread of its own, and tries each until the sink takes it. What it has no room
 * or no more time for, it gives up, the oldest first. Any thread may call it, and only {@link #close} waits.
 */
final class ResultCourier {
    /** A sink that returns has taken the result. */
    interface Sink {
        void take(ResultLine line) throws IOException;
    }

    private static final long MAX_WAITING_CHARACTERS = 1 << 26;
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;

    /** A sink that keeps a result for this long counts as failing. */
    private static final long HUNG_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final Logger LOG = LoggerFactory.getLogger(ResultCourier.class);

    private final String name;
    private final Sink sink;
    private final int maxWaiting;
    private final Consumer<ResultLine> giveUp;
    private final Thread thread = new Thread(this::run, "backblast-results");

    // All of these are guarded by this.
    private final ArrayDeque<ResultLine> waiting = new ArrayDeque<>();
    private long waitingCharacters;
    private @Nullable ResultLine inHand;
    private long inHandSinceNanos;

    /** Zero unless the last attempt has failed. */
    private long pauseMillis;

    private boolean closed;

    /** {@code giveUp} must not wait. */
    ResultCourier(String name, Sink sink, int maxWaiting, Consumer<ResultLine> giveUp) {
        this.name = name;
        this.sink = sink;
        this.maxWaiting = maxWaiting;
        this.giveUp = giveUp;
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void carry(ResultLine line) {
        waiting.addLast(line);
        waitingCharacters += line.result().text().length();
        while (waiting.size() > (closed ? 0 : maxWaiting) || waitingCharacters > MAX_WAITING_CHARACTERS) {
            giveUp.accept(takeOldest());
        }
        notifyAll();
    }

    synchronized int waiting() {
        return waiting.size() + (inHand == null ? 0 : 1);
    }

    synchronized boolean isFailing() {
        return pauseMillis > 0 || (inHand != null && System.nanoTime() - inHandSinceNanos > HUNG_NANOS);
    }

    boolean isOwnThread() {
        return Thread.currentThread().equals(thread);
    }

    /** Waits until the sink has taken all or the deadline has come, and gives up the rest. An interrupt ends the wait. */
    synchronized void close(long deadlineNanos) {
        try {
            while (waiting() > 0 && deadlineNanos - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        closed = true;
        putBack();
        while (!waiting.isEmpty()) {
            giveUp.accept(takeOldest());
        }
        notifyAll();
    }

    private void run() {
        for (ResultLine line = next(); line != null; line = next()) {
            try {
                sink.take(line);
                taken();
            } catch (Throwable e) {
                failed(e);
            }
        }
    }

    /** Waits for a result, and for the end of any pause. Returns null once it is closed. */
    private synchronized @Nullable ResultLine next() {
        long dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(pauseMillis);
        while (!closed && (waiting.isEmpty() || dueNanos - System.nanoTime() > 0)) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, waiting.isEmpty() ? Long.MAX_VALUE : dueNanos - System.nanoTime());
            } catch (InterruptedException leftBySink) {
                // Only closing ends this thread.
            }
        }
        inHand = closed ? null : takeOldest();
        inHandSinceNanos = System.nanoTime();
        return inHand;
    }

    private synchronized void taken() {
        if (pauseMillis > 0) {
            LOG.info("Results reach {} again", name);
        }
        inHand = null;
        pauseMillis = 0;
        notifyAll();
    }

    private synchronized void failed(Throwable cause) {
        if (pauseMillis == 0) {
            LOG.error("A result did not reach {}, and will be tried again", name, cause);
        }
        putBack();
        pauseMillis = Math.max(FIRST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, 2 * pauseMillis));
    }

    private ResultLine takeOldest() {
        waitingCharacters -= waiting.getFirst().result().text().length();
        return waiting.removeFirst();
    }

    private void putBack() {
        if (inHand != null) {
            waiting.addFirst(inHand);
            waitingCharacters += inHand.result().text().length();
            inHand = null;
        }
    }
}
