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
import org.slf4j.LoggerFactory;

/** What all of a server's rooms and connections share. */
public final class ServerContext {
    public final NetcodeServer netcode;
    public final ServerCounters counters = new ServerCounters();
    public final TickTimes tickTimes = new TickTimes();
    final ServerSetup setup;
    final ServerSettings settings;
    final MessageSender sender;
    private final MessageCodec reader = new MessageCodec();

    ServerContext(ServerSetup setup, NetcodeServer netcode) {
        this.setup = setup;
        this.settings = setup.settings();
        this.netcode = netcode;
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

    void badMessage() {
        netcode.counters().drop(DropReason.BAD_MESSAGE);
    }

    void roomFailed(String room, Throwable cause) {
        counters.roomFailures++;
        counters.lastRoomFailure = cause;
        LoggerFactory.getLogger(Room.class).error("closing room {}: its rules failed", room, cause);
    }
}
