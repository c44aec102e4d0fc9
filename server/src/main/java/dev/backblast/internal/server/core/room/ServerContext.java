package dev.backblast.internal.server.core.room;

import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.TickTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What all of a server's rooms and connections share. */
public final class ServerContext {
    public final NetcodeServer netcode;
    public final ServerCounters counters = new ServerCounters();
    public final TickTimes tickTimes = new TickTimes();
    final ServerSetup setup;
    final ServerSettings settings;
    final MessageSender sender;
    final Modes modes;

    /** The connections that are being told their last events. */
    final List<Connection> parting = new ArrayList<>();

    /** The name of the room at work, if any. It is all that another thread may look at. */
    private final AtomicReference<@Nullable String> busyRoom = new AtomicReference<>();

    /** Whether the tick thread has found that another has taken its rooms. */
    boolean givenUp;

    private final RandomGenerator entropy;
    private final MessageCodec reader = new MessageCodec();

    ServerContext(ServerSetup setup, RandomGenerator entropy, NetcodeServer netcode) {
        this.entropy = entropy;
        this.setup = setup;
        this.settings = setup.settings();
        this.netcode = netcode;
        this.modes = new Modes(setup);
        this.sender = new MessageSender(netcode, setup.settings(), tickTimes);
    }

    /** The server's newest tick. A room's own is behind it while ticks wait in its inbox. */
    long tick() {
        return Wire.FIRST_TICK + counters.ticks;
    }

    /** Reads a client's payload, or throws {@link MalformedException}. The next call may overwrite the message. */
    Message read(byte[] data, int offset, int length) {
        reader.open(data, offset, length);
        return reader.next();
    }

    String newMatchId() {
        // The masks make it a UUID of the random kind.
        return new UUID((entropy.nextLong() & ~0xF000L) | 0x4000, (entropy.nextLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }

    /** Any thread may ask. */
    public Optional<String> busyRoom() {
        return Optional.ofNullable(busyRoom.get());
    }

    void enterRoom(String name) {
        busyRoom.set(name);
    }

    /** Ends the tick thread if it has been given up meanwhile, after a last deed. */
    void leaveRoom(Runnable lastDeed) {
        if (busyRoom.getAndSet(null) == null) {
            givenUp = true;
            lastDeed.run();
            throw new IllegalStateException("the server was stopped while a room held it up");
        }
    }

    /** Takes the other rooms from a tick thread that is stuck in one, and names that one. */
    Optional<String> takeOver() {
        return Optional.ofNullable(busyRoom.getAndSet(null));
    }

    void badMessage() {
        netcode.counters().drop(DropReason.BAD_MESSAGE);
    }

    void roomFailed(String room, Throwable cause) {
        counters.roomFailures++;
        counters.lastRoomFailure = cause;
        LoggerFactory.getLogger(Room.class).error("closing room {}: its rules failed", room, cause);
    }
}
