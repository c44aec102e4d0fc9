package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.world.RoomMember;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The seats that wait for dropped players. Each keeps a connection slot free, so there are no more than slots. */
final class HeldSeats {
    static final class Seat {
        final Room room;
        final RoomMember member;
        private final long untilNanos;

        /** Whether its owner has connected again, and is on the way in. */
        private boolean returning;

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

    int size() {
        return byClientId.size();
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

    void setReturning(long clientId, boolean returning) {
        Seat seat = of(clientId);
        if (seat != null) {
            seat.returning = returning;
        }
    }

    /** Gives up a member's seat, if it is held, and keeps the farewell for its return. */
    void end(RoomMember member, Farewell farewell) {
        Seat seat = of(member.clientId());
        if (seat != null && seat.member == member) {
            forget(member);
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
        if (ending == null || !client.isBoundFor(ending.room)) {
            return Optional.empty();
        }
        endings.remove(client.clientId);
        return client.connectedNanos - ending.untilNanos < 0 ? Optional.of(ending) : Optional.empty();
    }

    void forget(RoomMember member) {
        byClientId.computeIfPresent(member.clientId(), (id, seat) -> seat.member == member ? null : seat);
    }
}
