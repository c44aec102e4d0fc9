package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.world.RoomMember;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each client its place, and takes it out again. A room opens on demand, and ends when no person has a place in
 * it.
 */
public final class Lobby {
    final HeldSeats held;
    final RoomSchedule schedule;

    private final ServerContext context;
    private final SplittableRandom seeds;

    /** By a room's name, the first of those who are loading for it. If the room is new, it gets that one's mode. */
    private final Map<String, Connection> firstToAsk = new HashMap<>();

    private int opened;

    /** How many rooms have been ended as the server stops. */
    private final AtomicInteger stopped = new AtomicInteger();

    /** When the server will send everybody away, once it is draining. */
    private OptionalLong closingNanos = OptionalLong.empty();

    Lobby(ServerContext context) {
        ServerSetup setup = context.setup;
        this.context = context;
        this.seeds = new SplittableRandom(setup.seed());
        this.held = new HeldSeats(setup.settings().maxPlayers());
        this.schedule = new RoomSchedule(setup.settings(), held, this::successor);
    }

    /** The rooms as of the last tick. Looking at them changes nothing that a client or a backend could tell. */
    public List<Room> look() {
        List<Room> rooms = schedule.rooms();
        rooms.forEach(Room::catchUp);
        return rooms;
    }

    public void settle(Room room) {
        schedule.visit(room);
    }

    public int heldSeats() {
        return held.size();
    }

    public boolean isEmpty() {
        return schedule.size() == 0;
    }

    public void tick(long nowNanos) {
        held.expired(nowNanos).forEach(this::vacate);
        schedule.tick(context.tick(), nowNanos);
        if (isPastClosing(nowNanos, 0)) {
            changeEachRoom(Room::evictAll);
        }
    }

    /** Warns every room, and from now on seats only those who come back. */
    public void drain(long untilNanos, long nowNanos) {
        closingNanos = OptionalLong.of(untilNanos);
        changeEachRoom(room -> room.announceClosing(untilNanos - nowNanos, everyone -> true));
    }

    public boolean isDraining() {
        return closingNanos.isPresent();
    }

    /** Whether a drain's time has been up for so long. */
    boolean isPastClosing(long nowNanos, long byNanos) {
        return isDraining() && nowNanos - closingNanos.getAsLong() >= byNanos;
    }

    /** Ends every room, as the server stops. */
    public void stop() {
        if (!context.givenUp) {
            stopEach(Room::stop);
        }
    }

    /** Rises while the rooms are being ended. Any thread may ask. */
    public int roomsStopped() {
        return stopped.get();
    }

    /** As {@link #stop}, for another thread while the tick thread is stuck in a room. Otherwise it does nothing. */
    public void rescue() {
        context.takeOver()
                .ifPresent(name -> stopEach(room -> room.rescue(room.name().equals(name))));
    }

    /** The mode of the room in which a client is likely to be seated. */
    Mode modeFor(Connection client) {
        visitRoomsFor(client);
        HeldSeats.Seat seat = seatFor(client);
        if (seat != null) {
            return seat.room.charter.mode();
        } else if (!client.wish.room().isEmpty()) {
            firstToAsk.putIfAbsent(client.wish.room(), client);
        }
        List<Room> rooms = roomsFor(client);
        return rooms.isEmpty() ? wishOf(client) : rooms.get(0).charter.mode();
    }

    /**
     * Gives a client its old seat, or a place in the room that its token names, or in any. Otherwise it dismisses it, or
     * returns the mode that it must load first, since its room has another than the one that it has loaded.
     */
    Optional<Mode> admit(Connection client, Mode loaded, long nowNanos) {
        firstToAsk.remove(client.wish.room(), client);
        visitRoomsFor(client);
        HeldSeats.Seat seat = seatFor(client);
        if (seat != null && seat.room.charter.mode() != loaded) {
            return Optional.of(seat.room.charter.mode());
        } else if (seat != null) {
            held.forget(seat.member);
            schedule.change(seat.room, () -> {
                seat.room.resume(client, seat.member, nowNanos);
                closingNanos.ifPresent(until -> seat.room.announceClosing(until - nowNanos, seat.member::equals));
            });
            return Optional.empty();
        }
        // One who was kicked may come in again, but not so as to open its old room anew.
        Optional<Farewell> refusal = held.takeEnding(client)
                .filter(ending -> ending.farewell().endsTheRoom() || !hasRoomNamed(ending.room()))
                .map(HeldSeats.Ending::farewell)
                .or(() -> isDraining() ? Optional.of(Room.SHUTDOWN) : Optional.empty());
        if (refusal.isPresent()) {
            client.dismiss(refusal.get());
            return Optional.empty();
        }
        return admitAnew(client, loaded, nowNanos);
    }

    /** Takes a client out of its room, if it is in one. A player's seat is then held for a time, which may be zero. */
    void release(Connection client, long graceNanos, long nowNanos) {
        if (client.room() != null) {
            schedule.visit(client.room());
        }
        firstToAsk.remove(client.wish.room(), client);
        held.released(client, graceNanos, nowNanos);
        Room room = client.room();
        if (room == null) {
            client.unheardEnding(nowNanos + graceNanos)
                    .filter(any -> graceNanos > 0)
                    .ifPresent(ending -> held.remember(client.clientId, ending));
            return;
        }
        RoomMember member = client.member();
        room.release(client);
        schedule.change(room, () -> {
            if (graceNanos > 0 && !member.isSpectator()) {
                held.hold(room, member, nowNanos + graceNanos);
            } else {
                room.world().leave(member);
            }
        });
    }

    private void vacate(HeldSeats.Seat seat) {
        long clientId = seat.member.clientId();
        if (held.of(clientId) == seat) {
            schedule.visit(seat.room); // A tick that waits there may end the seat, or move it to the next room.
        }
        if (held.of(clientId) == seat) {
            giveUp(seat);
            schedule.visit(seat.room);
        }
    }

    private void giveUp(HeldSeats.Seat seat) {
        held.forget(seat.member);
        seat.room.guard(() -> seat.room.world().leave(seat.member));
    }

    private void stopEach(Consumer<Room> stop) {
        for (Room room : schedule.rooms()) {
            stop.accept(room);
            stopped.incrementAndGet();
        }
    }

    private void changeEachRoom(Consumer<Room> change) {
        schedule.rooms().forEach(schedule::visit);
        for (Room room : schedule.rooms()) {
            schedule.change(room, () -> change.accept(room));
        }
    }

    /** Brings up to date every room in which a client may be looked for. A tick that waits may end or replace one. */
    private void visitRoomsFor(Connection client) {
        HeldSeats.Seat seat = held.of(client.clientId);
        if (seat != null) {
            schedule.visit(seat.room);
        }
        candidates(client).forEach(schedule::visit);
    }

    private HeldSeats.@Nullable Seat seatFor(Connection client) {
        HeldSeats.Seat seat = held.of(client.clientId);
        boolean wanted = seat != null
                && client.isBoundFor(seat.room.name(), seat.member.isSpectator())
                && seat.room.takesPeople();
        return wanted ? seat : null;
    }

    private Mode wishOf(Connection client) {
        return context.modes.require(
                firstToAsk.getOrDefault(client.wish.room(), client).wish.mode());
    }

    /** The room that a client's token names, if there is one. With no name, every room. */
    private List<Room> candidates(Connection client) {
        String name = client.wish.room();
        return name.isEmpty()
                ? schedule.rooms()
                : Stream.ofNullable(schedule.named(name)).toList();
    }

    /** The rooms that a newcomer is to be offered to, oldest first. */
    private List<Room> roomsFor(Connection client) {
        boolean named = !client.wish.room().isEmpty();
        Mode wish = wishOf(client);
        return candidates(client).stream()
                .filter(room ->
                        room.takesPeople() && (named || (room.charter.isOpenTo(wish) && room.hasSpaceFor(client))))
                .toList();
    }

    private boolean hasRoomNamed(String name) {
        Room room = schedule.named(name);
        return room != null && room.takesPeople();
    }

    /** A client that names no room is offered to each that has space, and last to a new one, whose refusal is final. */
    private Optional<Mode> admitAnew(Connection client, Mode loaded, long nowNanos) {
        List<Room> rooms = roomsFor(client);
        for (Room room : rooms) {
            if (room.charter.mode() == loaded) {
                Optional<Farewell> refusal = enter(room, client, nowNanos);
                if (refusal.isEmpty() || !client.wish.room().isEmpty()) {
                    refusal.ifPresent(client::dismiss);
                    return Optional.empty();
                }
            }
        }
        Mode needed = rooms.isEmpty() || client.refused
                ? wishOf(client)
                : rooms.get(0).charter.mode();
        if (needed != loaded) {
            return Optional.of(needed);
        }
        open(client.wish.room(), loaded)
                .map(room -> enter(room, client, nowNanos))
                .orElse(Optional.of(Room.FAILED))
                .ifPresent(client::dismiss);
        return Optional.empty();
    }

    /** Returns the room's refusal. A client at whose coming the rules fail is dismissed with the others. */
    private Optional<Farewell> enter(Room room, Connection client, long nowNanos) {
        List<Optional<Farewell>> answer = new ArrayList<>();
        room.guard(() -> answer.add(room.admit(client, nowNanos)));
        client.refused = client.room() == null;
        // Before the room is visited, where a change of mode would need a seat for the same client.
        HeldSeats.Seat old = client.refused ? null : held.of(client.clientId);
        if (old != null && old.room == room) {
            giveUp(old);
        } else if (old != null) {
            vacate(old);
        }
        schedule.visit(room);
        if (answer.isEmpty()) {
            client.dismiss(Room.FAILED);
            return Optional.empty();
        }
        return answer.get(0);
    }

    /** Returns nothing if the rules throw as they are made. */
    private Optional<Room> open(String wished, Mode mode) {
        String name = wished;
        while (wished.isEmpty() && (name.isEmpty() || schedule.named(name) != null || firstToAsk.containsKey(name))) {
            name = "room-" + ++opened;
        }
        Optional<Room> room = make(
                new Room.Charter(name, context.newMatchId(), mode, wished.isEmpty(), schedule.size(), null),
                context.tick());
        room.ifPresent(schedule::add);
        return room;
    }

    private Optional<Room> successor(Room room, Mode mode) {
        return make(room.charter.next(context.newMatchId(), mode), room.world().tick());
    }

    private Optional<Room> make(Room.Charter charter, long tick) {
        Room room = null;
        context.enterRoom(charter.name());
        try {
            room = new Room(context, charter, tick, seeds.split());
        } catch (Throwable e) {
            context.roomFailed(charter.name(), e);
        }
        context.leaveRoom(() -> {});
        return Optional.ofNullable(room);
    }
}
