package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Member;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a world tells the server that runs it. A test that needs no server overrides only what it wants to hear. */
public interface RoomHost {
    default String name() {
        return "room";
    }

    default String mode() {
        return "";
    }

    default void emitted(Tuple event, Predicate<Member> to) {}

    default void acted(RoomMember player, Action action) {}

    /** A player is about to be placed by the rules. */
    default void joined(RoomMember player) {}

    /** A member is gone, whose entity had an id or else 0. The reason is the rules', if they kicked it. */
    default void left(RoomMember member, int id, @Nullable String reason) {}

    default void reported(String result) {}
}
