package dev.backblast.internal.message;

import dev.backblast.internal.sim.Tuple;

/** Something that a client is told exactly once. Immutable, so one event serves a whole room. */
public sealed interface Event {
    /** When it happened. */
    long tick();

    /** The first tick whose frame shows what it tells of. */
    default long shownTick() {
        return tick() + 1;
    }

    /**
     * The verdict on each of an action's shots since the last verdict, up to a value of its counter.
     *
     * @param clamped whether the rules rewound the room for the shot, and not to the scene that it claimed
     * @param readyTick the first tick on which the limiter will allow the next shot, or {@link #UNTOLD}
     */
    record Judged(long tick, int action, Verdict verdict, int counter, boolean clamped, long readyTick)
            implements Event {
        public static final long UNTOLD = Long.MIN_VALUE;

        public Judged asClamped() {
            return new Judged(tick, action, verdict, counter, true, readyTick);
        }
    }

    record Joined(long tick, int id, String name) implements Event {}

    record Left(long tick, int id) implements Event {}

    /** The server will disconnect everyone after this long. */
    record Closing(long tick, long millisLeft) implements Event {}

    /** One of the game's own events. One from a command or a member's coming is {@code afterTick}. */
    record Emitted(long tick, boolean afterTick, Tuple values) implements Event {
        @Override
        public long shownTick() {
            return afterTick ? tick + 1 : tick;
        }
    }

    /** Another player's action was carried out.  */
    record Acted(long tick, int id, int action) implements Event {
        @Override
        public long shownTick() {
            return tick;
        }
    }
}
