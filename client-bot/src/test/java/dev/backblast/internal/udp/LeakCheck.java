package dev.backblast.internal.udp;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the buffers that Netty's leak detector reports, which it would otherwise only log. */
final class LeakCheck {
    private static final AtomicInteger LEAKS = new AtomicInteger();

    static {
        ByteBufUtil.setLeakListener((type, records) -> LEAKS.incrementAndGet());
    }

    private LeakCheck() {}

    /** The leaks since the last call. It drops one buffer on purpose, and waits for that report to know it works. */
    static int collect() throws InterruptedException {
        assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
        // The detector reports each trail of calls once, so this one has to be unique.
        Sockets.ALLOCATOR.directBuffer(1).touch(System.nanoTime());
        for (int round = 0; round < 2 || LEAKS.get() == 0; round++) {
            assertThat(round).as("rounds of waiting for the deliberate leak").isLessThan(200);
            System.gc();
            Thread.sleep(20);
            Sockets.ALLOCATOR.directBuffer(1).release();
        }
        return LEAKS.getAndSet(0) - 1;
    }
}
