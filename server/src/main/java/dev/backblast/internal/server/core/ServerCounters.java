package dev.backblast.internal.server.core;

import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Verdict;
import org.jspecify.annotations.Nullable;

/** Everything that the game layer counts, since the server started. For the tick thread only. */
public final class ServerCounters {
    public long ticks;

    /** Ticks given up after a pause too long to catch up on. */
    public long skippedTicks;

    /** Rooms closed by an exception in their rules. */
    public long roomFailures;

    public @Nullable Throwable lastRoomFailure;
    /** Connections opened, other than those of players who came back to a seat. */
    public long newcomers;

    public long playerTicks;

    /** Player ticks with no input to play. */
    public long starvedTicks;

    /** How often an input buffer jumped to a new place in its client's numbering. */
    public long reanchors;

    /** By the {@linkplain Verdict#code code} of their verdict. */
    public final long[] shots = new long[Verdict.values().length];

    /** Shots that were carried out, but not rewound to the scene that they claimed. */
    public long clampedShots;

    /** At index i, the player ticks on which the buffer's target depth was i ticks. */
    public final long[] ticksByDepth = new long[Stats.BINS];
}
