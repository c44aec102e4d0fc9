package dev.backblast.internal.server.replay;

/** The ticks from one to another, both included. */
public record TickSpan(long first, long last) {
    public long length() {
        return last - first + 1;
    }

    boolean contains(long tick) {
        return tick >= first && tick <= last;
    }

    /** Which of so many equal parts a tick is in, or is nearest to. */
    int part(long tick, int parts) {
        return (int) ((Math.max(first, Math.min(last, tick)) - first) * parts / length());
    }

    TickSpan union(TickSpan other) {
        return new TickSpan(Math.min(first, other.first), Math.max(last, other.last));
    }
}
