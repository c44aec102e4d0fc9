package dev.backblast.internal.server.core.room;

import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The open rooms, and when each gets its turn. There is this one schedule, in real and in virtual time.
 *
 * <p>A full server's players do not fit in the processor's cache, so much of the cost of a tick is in fetching them. But
 * clients hear nothing from a room between two snapshots. So packets and ticks wait in the room's inbox, and the room is
 * visited when its next snapshot is due, or when somebody comes or goes. That saves about a tenth of the CPU.
 */
final class RoomSchedule {
    /** Fewer rooms fit in the cache, and are too few for their bursts of work to even out. Each is visited every tick. */
    private static final int MIN_ROOMS_TO_WAIT = 8;

    /** A kick or a match's result leaves without a snapshot, and is not held up for longer than this. */
    private static final Duration MAX_WAIT = Duration.ofMillis(50);

    private static final int MAX_WAITING_PACKETS = 1024;

    private final int maxWaitingTicks;
    private final HeldSeats held;
    private final BiFunction<Room, Mode, Optional<Room>> successors;
    private final List<Room> rooms = new ArrayList<>();

    /** The newest room of each name. An older one has closed, and only lingers. */
    private final Map<String, Room> byName = new HashMap<>();

    /** {@code successors} makes the room that takes another's place under a mode, unless its rules throw. */
    RoomSchedule(ServerSettings settings, HeldSeats held, BiFunction<Room, Mode, Optional<Room>> successors) {
        this.successors = successors;
        this.maxWaitingTicks = Ticks.within(MAX_WAIT, settings.tickRate());
        this.held = held;
    }

    void add(Room room) {
        rooms.add(room);
        byName.put(room.name(), room);
    }

    /** The rooms, oldest first. What they hold is out of date until they are visited. */
    List<Room> rooms() {
        return List.copyOf(rooms);
    }

    int size() {
        return rooms.size();
    }

    @Nullable
    Room named(String name) {
        return byName.get(name);
    }

    void deliver(Room room, Connection from, byte[] data, int offset, int length, long nowNanos) {
        room.inbox.addPacket(from, data, offset, length, nowNanos);
        if (++room.packetsSinceVisit == MAX_WAITING_PACKETS) {
            visit(room);
        }
    }

    void tick(long tick, long nowNanos) {
        // From the end, so that a room that ends can be taken out on the way.
        for (int i = rooms.size() - 1; i >= 0; i--) {
            Room room = rooms.get(i);
            room.inbox.addTick(nowNanos);
            if (++room.ticksSinceVisit >= maxWaitingTicks || room.sendsOn(tick) || rooms.size() < MIN_ROOMS_TO_WAIT) {
                visit(room);
            } else if (room.needsTicksOnTime()) {
                room.catchUp();
            }
        }
    }

    /** Brings a room up to date, and returns whether it is still there. */
    boolean visit(Room room) {
        room.catchUp();
        room.packetsSinceVisit = 0;
        room.ticksSinceVisit = 0;
        room.settle(held);
        Optional<Mode> nextMode = room.nextMode();
        if (nextMode.isPresent() && replace(room, nextMode.get())) {
            return false;
        }
        boolean ended = room.windUp(held);
        if (ended) {
            rooms.remove(room);
            byName.remove(room.name(), room);
        }
        return !ended;
    }

    /** Does something to a room that is up to date or new, and acts on what comes of it. */
    void change(Room room, Runnable work) {
        room.guard(work);
        visit(room);
    }

    private boolean replace(Room room, Mode mode) {
        Optional<Room> next = successors.apply(room, mode);
        next.ifPresentOrElse(
                successor -> {
                    room.handOverTo(successor, held);
                    rooms.set(rooms.indexOf(room), successor);
                    byName.put(room.name(), successor);
                },
                room::fail);
        return next.isPresent();
    }
}
