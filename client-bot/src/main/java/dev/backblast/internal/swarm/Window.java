package dev.backblast.internal.swarm;

import dev.backblast.internal.report.Measurements;

/** The time as one crew last saw it, and the part of the run that is measured. */
final class Window {
    /** Far enough from the ends of the range that subtracting it cannot overflow. */
    private static final long NEVER = Long.MAX_VALUE / 2;

    private final Measurements discarded = new Measurements();
    private long nowNanos;
    private long fromNanos = NEVER;
    private long untilNanos = NEVER;
    private int openness;
    private long tickNanos = 1_000_000_000L / 60;
    private Measurements recent = new Measurements();

    void advance(long newNowNanos) {
        nowNanos = newNowNanos;
        openness = openness(nowNanos);
    }

    void openAt(long nanos) {
        fromNanos = nanos;
        advance(nowNanos);
    }

    void close() {
        untilNanos = nowNanos;
        openness = 0;
    }

    boolean isOpen() {
        return openness == 1;
    }

    /** 1 while the window is open, and otherwise 0. */
    int openness() {
        return openness;
    }

    /** 1 for a time within the window, and otherwise 0. */
    int openness(long nanos) {
        return (int) ((~(nanos - fromNanos) & (nanos - untilNanos)) >>> 63);
    }

    /** Takes the samples from outside the window. Nobody reads it. */
    Measurements discarded() {
        return discarded;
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
