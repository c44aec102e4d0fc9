package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that the game layer counts, since the server started. For the tick thread only. */
public final class ServerCounters {
    long ticks;
    long skippedTicks;
    long roomFailures;
    long playerTicks;
    long starvedTicks;
    long reanchors;

    @Nullable
    Throwable lastRoomFailure;

    final long[] shots = new long[Verdict.values().length];
    final long[] ticksByDepth = new long[Stats.BINS];

    /** Means nothing. Storing it keeps the compiler from dropping {@link Room#prefetch}. */
    int prefetched;

    ServerCounters() {}

    public long ticks() {
        return ticks;
    }

    /** Ticks given up after a pause too long to catch up on. */
    public long skippedTicks() {
        return skippedTicks;
    }

    /** Rooms closed by an exception in their rules. */
    public long roomFailures() {
        return roomFailures;
    }

    public Optional<Throwable> lastRoomFailure() {
        return Optional.ofNullable(lastRoomFailure);
    }

    public long playerTicks() {
        return playerTicks;
    }

    /** Player ticks with no input to play. */
    public long starvedTicks() {
        return starvedTicks;
    }

    /** How often an input buffer jumped to a new place in its client's numbering. */
    public long reanchors() {
        return reanchors;
    }

    public long shots(Verdict verdict) {
        return shots[verdict.code()];
    }

    /** At index i, the player ticks on which the buffer's target depth was i ticks. */
    public long[] ticksByDepth() {
        return ticksByDepth.clone();
    }
}
