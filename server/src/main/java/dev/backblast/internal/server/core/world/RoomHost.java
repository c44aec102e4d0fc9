package dev.backblast.internal.server.core.world;

import dev.backblast.internal.message.Event;
import java.util.function.Predicate;

/** What a world needs of the room around it. A test that needs no server overrides only what it wants to hear. */
public interface RoomHost {
    default String name() {
        return "room";
    }

    default String matchId() {
        return "match";
    }

    default String mode() {
        return "";
    }

    /** Throws an {@link IllegalArgumentException} unless the server has a mode. */
    default void requireMode(String mode) {}

    /** Queues an event for those of the connected members that the predicate picks now. */
    default void tell(Event event, Predicate<? super RoomMember> to) {}

    default void reported(String result) {}
}
