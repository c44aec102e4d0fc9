package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.input.Uplink;
import dev.backblast.internal.server.core.replication.Replicator;
import dev.backblast.internal.server.core.world.RoomMember;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection: on its way in, seated in a room, or dismissed. It calls neither the lobby nor its room. They
 * change it, and the {@link Reception} acts on what they leave in it.
 */
final class Connection {
    /** Its place in the connection layer. */
    final int slot;

    final long clientId;
    final UserData wish;

    /** Whose terms it has been offered, from its first Hello until its Join is answered. */
    @Nullable
    Mode offered;

    /** When it is closed, unless it is seated then. */
    long deadlineNanos;

    /** What its Join says that it draws with. */
    int backTimeMillis;

    long answeredTick;
    boolean farewellSent;

    /** Whether it has fallen so far behind that it can no longer have each event exactly once. */
    boolean overwhelmed;

    long statsDueNanos;

    // All four are set while it is seated, and none otherwise.
    private @Nullable Room room;
    private @Nullable RoomMember member;
    private @Nullable Uplink uplink;
    private @Nullable Replicator replicator;

    private @Nullable Farewell farewell;

    Connection(int slot, long clientId, UserData wish, long deadlineNanos) {
        this.slot = slot;
        this.clientId = clientId;
        this.wish = wish;
        this.deadlineNanos = deadlineNanos;
    }

    String name() {
        return wish.name().isEmpty() ? "player-" + slot : wish.name();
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
