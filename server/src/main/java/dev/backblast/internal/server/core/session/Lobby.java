package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.ServerSetup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The rooms, and the seats that are held in them. A room opens on demand, and closes when no person has a place in it.
 * It may have a {@link Backlog}, and so catches up before anything reads or changes it.
 */
public final class Lobby {
    /** Fewer rooms fit in the cache, and are too few for their bursts of work to even out over the ticks. */
    private static final int MIN_ROOMS_FOR_BACKLOGS = 8;

    private final ServerContext context;
    private final Modes modes;
    private final SplittableRandom seeds;
    private final List<Room> rooms = new ArrayList<>();
    private final Map<String, Room> byName = new HashMap<>();

    /** By client id. Each keeps a connection slot free, so there are no more than the server has slots. */
    private final Map<Long, Membership> held = new LinkedHashMap<>();

    private int opened;
    private boolean backlogsAllowed;
    private boolean holdsSeats = true;

    public Lobby(ServerContext context, ServerSetup setup) {
        this.context = context;
        this.modes = new Modes(setup);
        this.seeds = new SplittableRandom(setup.seed());
    }

    public void allowBacklogs() {
        backlogsAllowed = true;
    }

    public List<Room> rooms() {
        catchUpAll();
        return rooms;
    }

    public int heldSeats() {
        return held.size();
    }

    /** For when nobody can come back. The rules hear that the absent have left, and so can report their matches. */
    public void holdNoMoreSeats() {
        holdsSeats = false;
        List.copyOf(held.values()).forEach(this::vacate);
    }

    public boolean holdsSeatFor(long clientId) {
        return held.containsKey(clientId);
    }

    /** How many connection slots are kept for other clients than this one. */
    public int reservedAgainst(long clientId) {
        return (int) held.values().stream()
                .filter(seat -> !seat.returning && seat.member.clientId() != clientId)
                .count();
    }

    public void tick(long nowNanos) {
        if (!held.isEmpty()) {
            held.values().stream()
                    .filter(seat -> !seat.returning && nowNanos - seat.heldUntilNanos >= 0)
                    .toList()
                    .forEach(this::vacate);
        }
        // From the end, so that a room that ends can be taken out on the way.
        for (int i = rooms.size() - 1; i >= 0; i--) {
            Room room = rooms.get(i);
            catchUpUnless(room.queueTick(nowNanos), room);
        }
    }

    /** Runs a job for a room after all that came before it, and before the room's next snapshot. */
    void inTurn(Room room, Runnable job) {
        catchUpUnless(room.queue(job), room);
    }

    void catchUp(Room room) {
        guard(room, () -> {});
    }

    Modes modes() {
        return modes;
    }

    void setReturning(long clientId, boolean returning) {
        Membership seat = held.get(clientId);
        if (seat != null) {
            seat.returning = returning;
        }
    }

    /** The mode of the room that a client is bound for. */
    Mode promiseMode(long clientId, UserData wish, Mode wanted) {
        catchUpAll();
        Membership seat = seatFor(clientId, wish);
        Room room = seat != null ? seat.room : named(wish.room());
        return modes.promise(wish.room(), room != null ? room.mode() : wanted);
    }

    /** Gives a client its old seat, or a place in the room that its token names, or in any. Otherwise dismisses it. */
    @Nullable
    Participant admit(Applicant client, long tick, long nowNanos) {
        catchUpAll();
        Membership old = held.get(client.clientId());
        Membership seat = seatFor(client.clientId(), client.wish());
        Participant admitted = seat != null
                ? enter(client, () -> seat.room, room -> room.resume(seat, client, nowNanos))
                : admitAnew(client, tick, nowNanos);
        if (admitted != null && old != null && held.remove(client.clientId(), old) && seat == null) {
            vacate(old);
        }
        return admitted;
    }

    void vacate(Membership place) {
        guard(place.room, () -> place.room.vacate(place));
    }

    void hold(Membership place, long graceNanos, long nowNanos) {
        place.participant = null;
        if (!holdsSeats || graceNanos == 0 || place.member.isSpectator()) {
            vacate(place);
            return;
        }
        place.member.disconnect();
        place.heldUntilNanos = nowNanos + graceNanos;
        place.returning = false;
        held.put(place.member.clientId(), place);
    }

    private @Nullable Membership seatFor(long clientId, UserData wish) {
        Membership seat = held.get(clientId);
        boolean wanted = seat != null
                && !wish.spectator()
                && !seat.room.closing()
                && (wish.room().isEmpty() || wish.room().equals(seat.room.name()));
        return wanted ? seat : null;
    }

    /** A client that names no room is offered to each that has space, and last to a new one, whose refusal is final. */
    private @Nullable Participant admitAnew(Applicant client, long tick, long nowNanos) {
        for (Room room : client.wish().room().isEmpty() ? List.copyOf(rooms) : List.<Room>of()) {
            if (room.takesAnyone(client)) {
                List<Farewell> refusals = new ArrayList<>();
                Participant admitted = enter(client, () -> room, same -> same.admit(client, refusals::add, nowNanos));
                if (refusals.isEmpty()) {
                    return admitted;
                }
            }
        }
        return enter(
                client,
                () -> Objects.requireNonNullElseGet(named(client.wish().room()), () -> open(client, tick)),
                room -> room.admit(client, client.dismissal(), nowNanos));
    }

    /** As {@link #guard}, for a client who is told if the rules fail, even while its room is being opened. */
    private @Nullable Participant enter(
            Applicant client, Supplier<Room> way, Function<Room, @Nullable Participant> door) {
        Room room = null;
        try {
            room = way.get();
            Participant admitted = door.apply(room);
            closeIfEmpty(room);
            return admitted;
        } catch (Throwable e) {
            fail(room, e);
            client.dismissal().accept(Room.FAILED);
            return null;
        }
    }

    private @Nullable Room named(String name) {
        Room room = byName.get(name);
        return room == null || room.closing() ? null : room;
    }

    private Room open(Applicant client, long tick) {
        String wished = client.wish().room();
        String name = wished;
        while (wished.isEmpty() && (name.isEmpty() || byName.containsKey(name) || modes.isPromised(name))) {
            name = "room-" + ++opened;
        }
        Room.Charter charter = new Room.Charter(name, client.mode(), wished.isEmpty(), rooms.size());
        Room room = new Room(context, charter, tick, seeds.split(), gone -> held.remove(gone.member.clientId(), gone));
        rooms.add(room);
        byName.put(name, room);
        return room;
    }

    private void catchUpUnless(boolean mayWait, Room room) {
        if (!mayWait || !backlogsAllowed || rooms.size() < MIN_ROOMS_FOR_BACKLOGS) {
            catchUp(room);
        }
    }

    private void catchUpAll() {
        List.copyOf(rooms).forEach(this::catchUp);
    }

    /** A game's rules are somebody else's code. When they throw, their room ends and the others play on. */
    private void guard(Room room, Runnable work) {
        try {
            room.catchUp();
            work.run();
            closeIfEmpty(room);
        } catch (Throwable e) {
            fail(room, e);
        }
    }

    private void closeIfEmpty(Room room) {
        if (room.isEmpty()) {
            room.end();
            rooms.remove(room);
            byName.remove(room.name(), room);
        }
    }

    private void fail(@Nullable Room room, Throwable cause) {
        context.counters().roomFailures++;
        context.counters().lastRoomFailure = cause;
        LoggerFactory.getLogger(Lobby.class)
                .error("closing room {}: its rules failed", room == null ? "(new)" : room.name(), cause);
        if (room != null) {
            room.abandon();
            closeIfEmpty(room);
        }
    }
}
