package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.TickTimes;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;

/**
 * What all of a server's rooms and players share.
 *
 * @param results takes a room's name and what its rules have reported
 */
public record ServerContext(
        ServerSettings settings,
        ServerCounters counters,
        NetcodeCounters traffic,
        TickTimes tickTimes,
        MessageSender sender,
        IntToDoubleFunction lossOfConnection,
        BiConsumer<String, String> results,
        RoomObserver.Factory observers) {

    public ServerContext(ServerSetup setup, NetcodeServer netcode) {
        this(
                setup.settings(),
                new ServerCounters(),
                netcode.counters(),
                new TickTimes(),
                new MessageSender(netcode),
                netcode::lossFraction,
                setup.results(),
                setup.observers());
    }
}
