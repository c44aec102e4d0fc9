package dev.backblast.internal.server.core.session;

import dev.backblast.internal.server.core.input.CommandRates;
import dev.backblast.internal.server.core.input.ShotJudge;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.RoomMember;
import org.jspecify.annotations.Nullable;

/** A person's place in a room. It outlasts their connections, and so do their limits, or rejoining would reset them. */
final class Membership {
    final Room room;
    final RoomMember member;
    final CommandRates commandRates;

    /** The judge of the last connection's shots. */
    @Nullable
    ShotJudge judge;

    /** Null while the seat is held. */
    @Nullable
    Participant participant;

    long heldUntilNanos;

    /** Whether its owner has connected again, and is on the way in. */
    boolean returning;

    Membership(Room room, RoomMember member, LoadedGame game) {
        this.room = room;
        this.member = member;
        this.commandRates = new CommandRates(game);
    }
}
