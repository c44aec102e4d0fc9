package dev.backblast.internal.server.service;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes results off the tick thread, and hands them over in order. One that cannot be delivered goes to the log. */
final class ResultCourier implements AutoCloseable {
    static final int MAX_WAITING = 1024;

    private static final long CLOSE_SECONDS = 10;
    private static final Logger LOG = LoggerFactory.getLogger(ResultCourier.class);

    private final List<BiConsumer<String, String>> backends;
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("backblast-results", true),
            (delivery, unused) -> ((Delivery) delivery).fail(MAX_WAITING + " others are waiting"));

    ResultCourier(List<BiConsumer<String, String>> backends) {
        this.backends = backends;
    }

    void carry(String room, String result) {
        thread.execute(new Delivery(room, result));
    }

    /** Waits a while for those that are left. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow().forEach(delivery -> ((Delivery) delivery).fail("the server has stopped"));
    }

    private final class Delivery implements Runnable {
        private final String room;
        private final String result;

        Delivery(String room, String result) {
            this.room = room;
            this.result = result;
        }

        @Override
        public void run() {
            for (BiConsumer<String, String> backend : backends) {
                try {
                    backend.accept(room, result);
                } catch (RuntimeException | Error e) {
                    fail(e.toString());
                }
            }
        }

        void fail(String why) {
            LOG.error("A result of room {} was not delivered ({}): {}", room, why, result);
        }
    }
}
