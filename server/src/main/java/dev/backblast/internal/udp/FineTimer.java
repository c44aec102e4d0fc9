package dev.backblast.internal.udp;

import org.jspecify.annotations.Nullable;

/**
 * Keeps Windows' timer at 1 ms until it is closed, and does nothing elsewhere. Parking and selecting there wake only on
 * the timer, whose usual 15.6 ms are nearly a tick. HotSpot shortens that for the whole process while any thread is in a
 * {@link Thread#sleep} that is no multiple of 10 ms, though not for a park.
 */
public final class FineTimer implements AutoCloseable {
    /** No multiple of 10, and under the 2^28 ms from which HotSpot cuts a sleep into parts. */
    private static final long SLEEP_MILLIS = 86_400_001;

    private final @Nullable Thread sleeper;

    public FineTimer() {
        this(System.getProperty("os.name", ""));
    }

    FineTimer(String system) {
        sleeper = system.startsWith("Windows") ? new Thread(FineTimer::sleep, "backblast-timer") : null;
        if (sleeper != null) {
            sleeper.setDaemon(true);
            sleeper.start();
        }
    }

    @Override
    public void close() {
        if (sleeper != null) {
            sleeper.interrupt();
        }
    }

    private static void sleep() {
        try {
            while (true) {
                Thread.sleep(SLEEP_MILLIS);
            }
        } catch (InterruptedException closed) {
            // The thread ends, and the timer is as it was.
        }
    }
}
