package dev.backblast.internal.swarm;

import dev.backblast.internal.report.Measurements;

/** The generator's watch on itself: how late it woke its bots, and how many of their ticks that cost. */
public final class Lateness {
    private final Window window;
    private final Measurements[] byWindow;
    private long worstNanos = -1;
    private long missedTicks;

    Lateness(Window window, Measurements measured) {
        this.window = window;
        this.byWindow = new Measurements[] {window.discarded(), measured};
    }

    void woke(long lateNanos) {
        worstNanos = Math.max(worstNanos, lateNanos);
        missedTicks += lateNanos / window.tickNanos();
    }

    void endPass() {
        if (worstNanos >= 0) {
            long missedNanos = missedTicks * window.tickNanos();
            window.recent().generatorPass(worstNanos, missedTicks, missedNanos);
            byWindow[window.openness()].generatorPass(worstNanos, missedTicks, missedNanos);
        }
        worstNanos = -1;
        missedTicks = 0;
    }
}
