package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.world.RoomMember;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The seats that wait for dropped players, and for people who are loading their room's next mode. Each has a connection slot
 * or keeps one free, so there are no more than slots.
 */
final class HeldSeats {
    static final class Seat {
        Room room;
        RoomMember member;
        private long untilNanos;

        /** Whether its owner is connected, and on the way in. */
        private boolean returning;

        /** The connection that sat here before a change of mode, for as long as that lasts. */
        private @Nullable Connection carried;

        private Seat(Room room, RoomMember member, long untilNanos) {
            this.room = room;
            this.member = member;
            this.untilNanos = untilNanos;
        }
    }

    /** Why a player who is away has lost a seat that it would have had until a time. */
    record Ending(String room, Farewell farewell, long untilNanos) {}

    private final Map<Long, Seat> byClientId = new LinkedHashMap<>();

    /** Oldest first. */
    private final Map<Long, Ending> endings = new LinkedHashMap<>();

    private final int maxEndings;

    HeldSeats(int maxEndings) {
        this.maxEndings = maxEndings;
    }

    /** How many have no connection. */
    int size() {
        return (int)
                byClientId.values().stream().filter(seat -> !seat.returning).count();
    }

    @Nullable
    Seat of(long clientId) {
        return byClientId.get(clientId);
    }

    /** Whether a client has a seat here, or is yet to hear why it has none. */
    boolean expects(long clientId) {
        return byClientId.containsKey(clientId) || endings.containsKey(clientId);
    }

    List<Seat> expired(long nowNanos) {
        return byClientId.isEmpty()
                ? List.of()
                : byClientId.values().stream()
                        .filter(seat -> !seat.returning && nowNanos - seat.untilNanos >= 0)
                        .toList();
    }

    /** How many connection slots are kept for other clients than this one. */
    int reservedAgainst(long clientId) {
        return (int) byClientId.values().stream()
                .filter(seat -> !seat.returning && seat.member.clientId() != clientId)
                .count();
    }

    void hold(Room room, RoomMember member, long untilNanos) {
        member.disconnect();
        byClientId.put(member.clientId(), new Seat(room, member, untilNanos));
    }

    /** Keeps a person's seat for it in its room's next world, whether or not it has a connection. */
    void carry(Room next, RoomMember member, @Nullable Connection connection) {
        Seat seat = byClientId.computeIfAbsent(member.clientId(), id -> new Seat(next, member, 0));
        seat.room = next;
        seat.member = member;
        if (connection != null) {
            seat.carried = connection;
            seat.returning = true;
        }
    }

    void connected(Connection client) {
        Seat seat = of(client.clientId);
        if (seat != null) {
            seat.returning = true;
        }
    }

    /** A player who drops while it is being carried is waited for like one who was seated. */
    void released(Connection client, long graceNanos, long nowNanos) {
        Seat seat = of(client.clientId);
        if (seat == null) {
            return;
        }
        seat.returning = false;
        if (seat.carried == client) {
            seat.carried = null;
            seat.untilNanos = nowNanos + (seat.member.isSpectator() ? 0 : graceNanos);
        }
    }

    /** Gives up a member's seat, if it is held. Its owner gets the farewell now, or else on its return. */
    void end(RoomMember member, Farewell farewell) {
        Seat seat = of(member.clientId());
        if (seat == null || seat.member != member) {
            return;
        }
        forget(member);
        if (seat.carried != null) {
            seat.carried.lostSeatIn = seat.room.name();
            seat.carried.dismiss(farewell);
        } else {
            remember(member.clientId(), new Ending(seat.room.name(), farewell, seat.untilNanos));
        }
    }

    void remember(long clientId, Ending ending) {
        endings.remove(clientId);
        endings.put(clientId, ending);
        if (endings.size() > maxEndings) {
            endings.remove(endings.keySet().iterator().next());
        }
    }

    /** A client is told once, so that it can play again under the same room's name. */
    Optional<Ending> takeEnding(Connection client) {
        Ending ending = endings.get(client.clientId);
        if (ending == null || !client.isBoundFor(ending.room, false)) {
            return Optional.empty();
        }
        endings.remove(client.clientId);
        return client.connectedNanos - ending.untilNanos < 0 ? Optional.of(ending) : Optional.empty();
    }

    void forget(RoomMember member) {
        byClientId.computeIfPresent(member.clientId(), (id, seat) -> seat.member == member ? null : seat);
    }
}
