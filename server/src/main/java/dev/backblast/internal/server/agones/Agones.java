package dev.backblast.internal.server.agones;

import dev.backblast.internal.server.host.Managed;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Reports to the Agones sidecar from a thread of its own, so that a slow sidecar never delays a tick. */
public final class Agones implements AutoCloseable {
    private static final long STEP_MILLIS = 500;
    private static final long CLOSE_MILLIS = 5_000;

    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread;

    /**
     * Starts reporting.
     *
     * @param idleTimeout how long an Allocated server stays empty before it returns to Ready, and how long a
     *     reserved place waits for its player
     */
    public Agones(int sidecarPort, Managed server, Duration idleTimeout) {
        thread = new Thread(() -> run(new Reconciler(new Sidecar(sidecarPort), server, idleTimeout)), "agones");
        thread.setDaemon(true);
        thread.start();
    }

    /** Tells Agones that this server is finished. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Reconciler reconciler) {
        try {
            do {
                reconciler.step(System.nanoTime());
            } while (!closing.await(STEP_MILLIS, TimeUnit.MILLISECONDS));
            reconciler.shutDown();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
