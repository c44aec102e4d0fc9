package dev.backblast.internal.server.core.session;

import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.sim.RoomMember;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The people who have a place in one room, connected or not, in the order in which they came. */
final class Memberships {
    private static final int MAX_SPECTATORS = 256;

    private final int seats;
    private final Consumer<Membership> onGone;
    private final List<Membership> places = new ArrayList<>();

    Memberships(int seats, Consumer<Membership> onGone) {
        this.seats = seats;
        this.onGone = onGone;
    }

    int size() {
        return places.size();
    }

    Membership get(int index) {
        return places.get(index);
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    boolean contains(Membership place) {
        return places.contains(place);
    }

    boolean hasSpaceFor(Applicant client) {
        boolean spectator = client.wish().spectator();
        long alike = places.stream()
                .filter(place -> place.member.isSpectator() == spectator)
                .count();
        return alike < (spectator ? MAX_SPECTATORS : seats);
    }

    void add(Membership place) {
        places.add(place);
    }

    /** Takes a member's place away, if it has one, and tells its client why if there is a farewell. */
    void remove(RoomMember member, @Nullable Farewell farewell) {
        placeOf(member).ifPresent(place -> remove(place, farewell));
    }

    void dismissIf(Predicate<Membership> goes, Farewell farewell) {
        places.stream().filter(goes).toList().forEach(place -> remove(place, farewell));
    }

    /** Queues an event for some of the members who are connected. */
    void tell(Event event, Predicate<? super RoomMember> to) {
        for (int i = 0; i < places.size(); i++) {
            Membership place = places.get(i);
            if (place.participant != null && to.test(place.member)) {
                place.participant.events().add(event);
            }
        }
    }

    Optional<Participant> connectionOf(long clientId) {
        return places.stream()
                .filter(place -> place.member.clientId() == clientId)
                .findFirst()
                .map(place -> place.participant);
    }

    int connectedPlayers() {
        return (int) places.stream()
                .filter(place -> place.participant != null && !place.member.isSpectator())
                .count();
    }

    List<String> spectatorNames() {
        return places.stream()
                .filter(place -> place.member.isSpectator())
                .map(place -> place.member.name())
                .toList();
    }

    /** Describes any of the room's players, a filler too. */
    Room.PlayerView inspect(RoomMember player) {
        Presence absent = player.isFiller() ? Presence.FILLER : Presence.HELD;
        return placeOf(player)
                .map(place -> place.participant)
                .map(Participant::inspect)
                .orElseGet(() -> new Room.PlayerView(player.row().id(), player.name(), absent, 0, 0, 0, 0));
    }

    private Optional<Membership> placeOf(RoomMember member) {
        return places.stream().filter(place -> place.member == member).findFirst();
    }

    private void remove(Membership place, @Nullable Farewell farewell) {
        places.remove(place);
        onGone.accept(place);
        if (place.participant != null && farewell != null) {
            place.participant.dismiss(farewell);
        }
    }
}
