package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.input.Uplink;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.server.core.world.RoomMember;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection: on its way in, seated in a room, on its way to that room's next mode, or dismissed. It calls
 * neither the lobby nor its room. They change it, and the {@link Reception} acts on what they leave in it.
 */
final class Connection {
    /** Its place in the connection layer. */
    final int slot;

    final long clientId;
    final UserData wish;
    final long connectedNanos;

    /** What it is loading, from an offer until its Join is answered. */
    Shipping.@Nullable Order order;

    /** The last time at which it was known to have a seat, asked for one or was sent away, or else when it came. */
    long seatedNanos;

    /** What its Join says that it draws with. */
    int backTimeMillis;

    long answeredTick;

    /** Whether any room has turned it away. It is then not made to load other modes in search of one. */
    boolean refused;

    /** Whether it has fallen so far behind that it can no longer have each event exactly once. */
    boolean overwhelmed;

    long statsDueNanos;

    // All four are set while it is seated, and none otherwise.
    private @Nullable Room room;
    private @Nullable RoomMember member;
    private @Nullable Uplink uplink;
    private @Nullable Replicator replicator;

    private @Nullable Farewell farewell;

    /** What must reach it before its farewell or its next offer, until it has. */
    @Nullable
    Parting parting;

    /** The room that has given up its seat while it was loading the next mode, if one has. */
    @Nullable
    String lostSeatIn;

    Connection(int slot, long clientId, UserData wish, long nowNanos) {
        this.slot = slot;
        this.clientId = clientId;
        this.wish = wish;
        this.connectedNanos = nowNanos;
        this.seatedNanos = nowNanos;
    }

    String name() {
        return wish.name().isEmpty() ? "player-" + slot : wish.name();
    }

    /** Whether its token would give it back a player's or a spectator's seat in a room. */
    boolean isBoundFor(String roomName, boolean asSpectator) {
        return wish.spectator() == asSpectator
                && (wish.room().isEmpty() || wish.room().equals(roomName));
    }

    /** Why it was sent out of its room, if it was, and if it has given no sign of knowing. */
    Optional<HeldSeats.Ending> unheardEnding(long untilNanos) {
        String left = parting != null ? parting.room() : lostSeatIn;
        return left != null && farewell != null && !wish.spectator()
                ? Optional.of(new HeldSeats.Ending(left, farewell, untilNanos))
                : Optional.empty();
    }

    /** The room in which it is seated, if it is. */
    @Nullable
    Room room() {
        return room;
    }

    RoomMember member() {
        return Objects.requireNonNull(member);
    }

    Uplink uplink() {
        return Objects.requireNonNull(uplink);
    }

    Replicator replicator() {
        return Objects.requireNonNull(replicator);
    }

    /** Why it must go, if it must. */
    @Nullable
    Farewell farewell() {
        return farewell;
    }

    void seat(Room in, RoomMember as, Uplink up, Replicator down) {
        room = in;
        member = as;
        uplink = up;
        replicator = down;
    }

    void unseat() {
        room = null;
        member = null;
        uplink = null;
        replicator = null;
    }

    /** The first reason stands. */
    void dismiss(Farewell reason) {
        farewell = farewell != null ? farewell : reason;
    }
}
