package dev.backblast.internal.server.host;

import dev.backblast.internal.io.DutyCycle;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between the socket and the core, and notes how the ticks go. The public methods are for the tick thread only.
 */
public final class TickMonitor implements DutyCycle {
    /** Longer than a collector's pause, and shorter than the time in which players' connections give up. */
    static final long STALL_NANOS = 3_000_000_000L;

    /** Dense around the 16.7 ms of a tick at the default rate. */
    private static final long[] BOUNDS_MICROS = {
        100, 250, 500, 1_000, 2_000, 4_000, 8_000, 12_000, 16_667, 33_333, 100_000, 250_000, 1_000_000
    };

    private static final Logger LOG = LoggerFactory.getLogger(TickMonitor.class);

    private final ServerCore core;
    private final long periodNanos;
    private final TimeHistogram workTime = new TimeHistogram(BOUNDS_MICROS);
    private final TimeHistogram lateness = new TimeHistogram(BOUNDS_MICROS);
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private long overruns;
    private long ticksSeen;
    private long skippedTicksSeen;
    private long warnedNanos;

    private volatile long lastTickNanos;
    private volatile long longestTimeoutNanos;
    private volatile Occupancy occupancy = new Occupancy(0, 0, 0);

    TickMonitor(ServerCore core, long nowNanos) {
        this.core = core;
        this.periodNanos = 1_000_000_000L / core.game().tickRate();
        this.lastTickNanos = nowNanos;
        this.warnedNanos = nowNanos - STALL_NANOS;
    }

    public ServerCore core() {
        return core;
    }

    public TimeHistogram workTime() {
        return workTime;
    }

    public TimeHistogram lateness() {
        return lateness;
    }

    /** Ticks that ended after the next tick was due. */
    public long overruns() {
        return overruns;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        core.receive(from, data, length, nowNanos);
    }

    @Override
    public long nextTickNanos() {
        return core.nextTickNanos();
    }

    @Override
    public void advance(long nowNanos) {
        core.advance(nowNanos);
        ServerCounters counters = core.counters();
        if (counters.ticks != ticksSeen) {
            ticksSeen = counters.ticks;
            lastTickNanos = nowNanos;
            longestTimeoutNanos = core.netcode().longestTimeoutNanos();
        }
        occupancy = new Occupancy(core.netcode().connectedClients(), core.heldSeats(), counters.newcomers);
        warnOfSkips(counters.skippedTicks, nowNanos);
    }

    @Override
    public void cycleFinished(long lateNanos, long workNanos, long readNanos) {
        core.cycleFinished(lateNanos, workNanos, readNanos);
        workTime.record(readNanos + workNanos, 1);
        lateness.record(lateNanos, 1);
        if (lateNanos + workNanos > periodNanos) {
            overruns++;
        }
        if (core.drained()) {
            drained.complete(null);
        }
    }

    @Override
    public void stop() {
        core.stop();
    }

    long lastTickNanos() {
        return lastTickNanos;
    }

    long longestTimeoutNanos() {
        return longestTimeoutNanos;
    }

    boolean isTicking(long nowNanos) {
        return nowNanos - lastTickNanos < STALL_NANOS;
    }

    Occupancy occupancy() {
        return occupancy;
    }

    CompletableFuture<Void> drained() {
        return drained;
    }

    /** An overloaded server skips ticks all the time, so the warnings are kept apart. */
    private void warnOfSkips(long skippedTicks, long nowNanos) {
        if (occupancy.connections() == 0) {
            skippedTicksSeen = skippedTicks; // A slow start skips ticks too, and troubles nobody.
        } else if (skippedTicks > skippedTicksSeen && nowNanos - warnedNanos >= STALL_NANOS) {
            LOG.warn("The server was held up, and skipped {} ticks", skippedTicks - skippedTicksSeen);
            skippedTicksSeen = skippedTicks;
            warnedNanos = nowNanos;
        }
    }
}
