package dev.backblast.internal.server.core.session;

import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/**
 * The packets and ticks that one room has yet to work through, in the order in which they came.
 *
 * <p>A full server's players do not fit in the processor's cache, so most of the cost of a tick is in fetching them. But
 * clients hear nothing from a room between two snapshots. So a room may let its work wait, and do all of it in one visit
 * when the next snapshot is due. Each job carries the time at which it came, and the snapshot is the same to the bit.
 */
final class Backlog {
    private static final int MAX_JOBS = 1024;

    /** A kick or a match's result leaves without a snapshot, and is not held up for longer than this. */
    private static final Duration MAX_WAIT = Duration.ofMillis(50);

    private final ArrayDeque<Runnable> jobs = new ArrayDeque<>();
    private final int maxTicks;
    private int ticks;

    Backlog(ServerSettings settings) {
        this.maxTicks = Math.max(1, Ticks.within(MAX_WAIT, settings.tickRate()));
    }

    /** How many of the jobs are ticks. */
    int ticks() {
        return ticks;
    }

    boolean isFull() {
        return jobs.size() >= MAX_JOBS || ticks >= maxTicks;
    }

    void add(Runnable job) {
        jobs.add(job);
    }

    void addTick(Runnable tick) {
        add(tick);
        ticks++;
    }

    /** Runs the jobs for as long as they have a purpose, and forgets the rest, also if one throws. */
    void runWhile(BooleanSupplier wanted) {
        try {
            while (!jobs.isEmpty() && wanted.getAsBoolean()) {
                jobs.remove().run();
            }
        } finally {
            jobs.clear();
            ticks = 0;
        }
    }
}
