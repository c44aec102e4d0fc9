package dev.backblast.internal.server.core.room;

import dev.backblast.internal.server.core.world.RoomMember;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    private final Map<Long, Seat> byClientId = new LinkedHashMap<>();

    int size() {
        return byClientId.size();
    }

    @Nullable
    Seat of(long clientId) {
        return byClientId.get(clientId);
    }

    List<Seat> all() {
        return List.copyOf(byClientId.values());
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

    void forget(RoomMember member) {
        byClientId.computeIfPresent(member.clientId(), (id, seat) -> seat.member == member ? null : seat);
    }
}
