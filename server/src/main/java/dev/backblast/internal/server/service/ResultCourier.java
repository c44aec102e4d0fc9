package dev.backblast.internal.server.service;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes results off the tick thread, and hands them to one backend in order. What it cannot deliver, it logs. */
final class ResultCourier implements AutoCloseable {
    static final int MAX_WAITING = 1024;

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(ResultCourier.class);

    private final BiConsumer<String, String> backend;
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("backblast-results", true),
            (delivery, unused) -> ((Delivery) delivery).fail(MAX_WAITING + " others are waiting"));

    private volatile @Nullable Delivery inHand;

    ResultCourier(BiConsumer<String, String> backend) {
        this.backend = backend;
    }

    void carry(String room, String result) {
        thread.execute(new Delivery(room, result));
    }

    /** Waits a while for those that are left. */
    @Override
    public void close() {
        close(PATIENCE);
    }

    void close(Duration patience) {
        thread.shutdown();
        Delivery current = inHand;
        if (current != null && Thread.currentThread().equals(current.carrier)) {
            return; // The backend is closing the server, and gets the rest once it has returned.
        }
        try {
            thread.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Delivery stuck = inHand;
        if (stuck != null) {
            stuck.fail("the server has stopped while it was being handed over");
        }
        thread.shutdownNow().forEach(delivery -> ((Delivery) delivery).fail("the server has stopped"));
    }

    private final class Delivery implements Runnable {
        private final String room;
        private final String result;
        private @Nullable Thread carrier;

        Delivery(String room, String result) {
            this.room = room;
            this.result = result;
        }

        @Override
        public void run() {
            carrier = Thread.currentThread();
            inHand = this;
            try {
                backend.accept(room, result);
            } catch (RuntimeException | Error e) {
                fail(e.toString());
            } finally {
                inHand = null;
            }
        }

        void fail(String why) {
            LOG.error("A result of room {} was not delivered ({}): {}", room, why, result);
        }
    }
}
