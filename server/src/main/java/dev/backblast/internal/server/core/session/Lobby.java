package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.UserData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The rooms. They open on demand and close when empty, so there are never more than there are players. */
public final class Lobby {
    private final ServerContext context;
    private final SplittableRandom seeds;
    private final IntToDoubleFunction lossOfConnection;
    private final IntConsumer evict;
    private final List<Room> rooms = new ArrayList<>();
    private final Map<String, Room> byName = new HashMap<>();
    private int opened;

    /** A lobby that calls {@code evict} with each connection whose room has failed under it. */
    public Lobby(ServerContext context, long seed, IntToDoubleFunction lossOfConnection, IntConsumer evict) {
        this.context = context;
        this.seeds = new SplittableRandom(seed);
        this.lossOfConnection = lossOfConnection;
        this.evict = evict;
    }

    public List<Room> rooms() {
        return rooms;
    }

    boolean isFull(String roomName) {
        Room room = byName.get(roomName);
        return room != null && room.full();
    }

    /** Seats a player in the room that its token names, or in any. Returns null if the game's rules failed. */
    @Nullable
    Player seat(Applicant client, long tick, long nowNanos) {
        UserData wish = client.wish();
        Room room = wish.room().isEmpty()
                ? rooms.stream().filter(Room::takesAnyone).findFirst().orElse(null)
                : byName.get(wish.room());
        try {
            room = room != null ? room : open(wish.room(), tick);
            return room.join(client, nowNanos);
        } catch (Throwable e) {
            fail(room, e);
            return null;
        }
    }

    void unseat(Player player) {
        Room room = player.room();
        try {
            room.leave(player);
        } catch (Throwable e) {
            fail(room, e);
        }
        if (room.playerCount() == 0) {
            close(room);
        }
    }

    public void tick(long nowNanos) {
        // From the end, so that a room that fails can be taken out on the way.
        for (int i = rooms.size() - 1; i >= 0; i--) {
            Room room = rooms.get(i);
            try {
                room.tick(nowNanos);
            } catch (Throwable e) {
                fail(room, e);
            }
        }
    }

    private Room open(String wishedName, long tick) {
        String name = wishedName;
        while (name.isEmpty() || byName.containsKey(name)) {
            name = "room-" + ++opened;
        }
        Room room = new Room(context, name, wishedName.isEmpty(), rooms.size(), tick, seeds.split(), lossOfConnection);
        rooms.add(room);
        byName.put(name, room);
        return room;
    }

    private void close(Room room) {
        rooms.remove(room);
        byName.remove(room.name(), room);
    }

    /** A game's rules are somebody else's code. When they throw, their room ends and the others play on. */
    private void fail(@Nullable Room room, Throwable cause) {
        context.counters().roomFailures++;
        context.counters().lastRoomFailure = cause;
        LoggerFactory.getLogger(Lobby.class)
                .error("closing room {}: its rules failed", room == null ? "(new)" : room.name(), cause);
        if (room != null) {
            close(room);
            room.players().forEach(player -> evict.accept(player.connection()));
        }
    }
}
