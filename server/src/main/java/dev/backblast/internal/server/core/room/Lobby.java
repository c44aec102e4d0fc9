package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.world.RoomMember;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Finds each client its place, and takes it out again. A room opens on demand, and ends when no person has a place in it. */
public final class Lobby {
    final Modes modes;
    final HeldSeats held = new HeldSeats();
    final RoomSchedule schedule;

    private final ServerContext context;
    private final SplittableRandom seeds;

    private int opened;
    private boolean holdsSeats = true;

    Lobby(ServerContext context) {
        ServerSetup setup = context.setup;
        this.context = context;
        this.modes = new Modes(setup);
        this.seeds = new SplittableRandom(setup.seed());
        this.schedule = new RoomSchedule(setup.settings(), held::forget);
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

    public void tick(long nowNanos) {
        held.expired(nowNanos).forEach(this::vacate);
        schedule.tick(context.tick(), nowNanos);
    }

    /** Warns every room, and lets nobody come back. The rules hear that the absent have left, and so can report. */
    public void drain(Duration timeLeft) {
        for (Room room : schedule.rooms()) {
            if (schedule.visit(room)) {
                room.announceClosing(timeLeft);
            }
        }
        holdsSeats = false;
        held.all().forEach(this::vacate);
    }

    /** The mode of the room that a client is bound for. */
    Mode promiseMode(Connection client, Mode wanted) {
        HeldSeats.Seat seat = seatFor(client);
        Room room = seat != null ? seat.room : named(client.wish.room());
        return modes.promise(client.wish.room(), room != null ? room.charter.mode() : wanted);
    }

    /** Gives a client its old seat, or a place in the room that its token names, or in any. Otherwise dismisses it. */
    void admit(Connection client, Mode mode, long nowNanos) {
        HeldSeats.Seat seat = seatFor(client);
        if (seat != null) {
            held.forget(seat.member);
            schedule.change(seat.room, () -> seat.room.resume(client, seat.member, nowNanos));
            return;
        }
        admitAnew(client, mode, nowNanos);
        HeldSeats.Seat elsewhere = held.of(client.clientId);
        if (elsewhere != null && client.room() != null) {
            vacate(elsewhere);
        }
    }

    /** Takes a client out of its room, if it is in one. A player's seat is then held for a time, which may be zero. */
    void release(Connection client, long graceNanos, long nowNanos) {
        held.setReturning(client.clientId, false);
        Room room = client.room();
        if (room == null || !schedule.visit(room) || client.room() == null) {
            return;
        }
        RoomMember member = client.member();
        room.release(client);
        schedule.change(room, () -> {
            if (holdsSeats && graceNanos > 0 && !member.isSpectator()) {
                held.hold(room, member, nowNanos + graceNanos);
            } else {
                room.world().leave(member);
            }
        });
    }

    private void vacate(HeldSeats.Seat seat) {
        if (isStillHeld(seat)) {
            schedule.change(seat.room, () -> seat.room.world().leave(seat.member));
        }
    }

    /** A tick that waits in the seat's room may end it. */
    private boolean isStillHeld(HeldSeats.Seat seat) {
        long clientId = seat.member.clientId();
        return held.of(clientId) == seat && schedule.visit(seat.room) && held.of(clientId) == seat;
    }

    private HeldSeats.@Nullable Seat seatFor(Connection client) {
        HeldSeats.Seat seat = held.of(client.clientId);
        String wished = client.wish.room();
        boolean wanted = seat != null
                && !client.wish.spectator()
                && (wished.isEmpty() || wished.equals(seat.room.name()))
                && isStillHeld(seat)
                && seat.room.takesPeople();
        return wanted ? seat : null;
    }

    /** A client that names no room is offered to each that has space, and last to a new one, whose refusal is final. */
    private void admitAnew(Connection client, Mode mode, long nowNanos) {
        for (Room room : client.wish.room().isEmpty() ? schedule.rooms() : List.<Room>of()) {
            boolean suits = room.charter.open()
                    && room.charter.mode() == mode
                    && schedule.visit(room)
                    && room.takesPeople()
                    && room.hasSpaceFor(client);
            if (suits && enter(room, client, nowNanos).isEmpty()) {
                return;
            }
        }
        Room room = named(client.wish.room());
        try {
            room = room != null ? room : open(client.wish.room(), mode);
        } catch (Throwable e) {
            context.roomFailed("(new)", e);
            client.dismiss(Room.FAILED);
            return;
        }
        enter(room, client, nowNanos).ifPresent(client::dismiss);
    }

    /** Returns the room's refusal. A client at whose coming the rules fail is dismissed with the others. */
    private Optional<Farewell> enter(Room room, Connection client, long nowNanos) {
        List<Optional<Farewell>> answer = new ArrayList<>();
        schedule.change(room, () -> answer.add(room.admit(client, nowNanos)));
        if (answer.isEmpty()) {
            client.dismiss(Room.FAILED);
            return Optional.empty();
        }
        return answer.get(0);
    }

    private @Nullable Room named(String name) {
        Room room = schedule.named(name);
        return room != null && schedule.visit(room) && room.takesPeople() ? room : null;
    }

    private Room open(String wished, Mode mode) {
        String name = wished;
        while (wished.isEmpty() && (name.isEmpty() || schedule.named(name) != null || modes.isPromised(name))) {
            name = "room-" + ++opened;
        }
        Room.Charter charter = new Room.Charter(name, mode, wished.isEmpty(), schedule.size());
        Room room = new Room(context, charter, context.tick(), seeds.split());
        schedule.add(room);
        return room;
    }
}
