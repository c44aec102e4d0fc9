package dev.backblast.internal.swarm;

import dev.backblast.internal.report.Measurements;

/** The time as one crew last saw it, and the part of the run that is measured. */
final class Window {
    private long nowNanos;
    private long fromNanos = Long.MAX_VALUE;
    private long untilNanos = Long.MAX_VALUE;
    private boolean open;
    private long tickNanos = 1_000_000_000L / 60;
    private Measurements recent = new Measurements();

    void advance(long newNowNanos) {
        nowNanos = newNowNanos;
        open = contains(nowNanos);
    }

    void openAt(long nanos) {
        fromNanos = nanos;
        advance(nowNanos);
    }

    void close() {
        untilNanos = nowNanos;
        open = false;
    }

    boolean isOpen() {
        return open;
    }

    boolean contains(long nanos) {
        return nanos >= fromNanos && nanos < untilNanos;
    }

    long nowNanos() {
        return nowNanos;
    }

    /** The length of a tick, once a server has said it. */
    long tickNanos() {
        return tickNanos;
    }

    void learnTick(long nanos) {
        tickNanos = nanos;
    }

    /** What all the crew's bots have seen since {@link #takeRecent}, measured or not: for progress and charts. */
    Measurements recent() {
        return recent;
    }

    Measurements takeRecent() {
        Measurements taken = recent;
        recent = new Measurements();
        return taken;
    }
}
