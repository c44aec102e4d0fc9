package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Event;
import dev.backblast.internal.sim.LoadedGame;
import org.jspecify.annotations.Nullable;

/** Watches one room from outside, on the tick thread. It may neither change the room nor wait for anything. */
public interface RoomObserver {
    /** Is asked as each room opens. */
    interface Factory {
        Factory NONE = (room, mode, game) -> null;

        @Nullable
        RoomObserver observe(Room room, String mode, LoadedGame game);
    }

    /** The world has stepped. Returns false to hear no more of this room. */
    boolean ticked();

    /** Whether it uses the room's ticks as a clock, so that each must be played as it comes. */
    boolean needsTicksOnTime();

    /** An event for the room's members, whoever of them it is sent to. */
    void happened(Event event);

    /** One verdict covers all the shots of an action that a gap in the inputs has lost. */
    void judged(int player, Event.Judged verdict, int shots);

    /** This tick was played without the player's input. */
    void starved(int player);

    void closed(String reason);
}
