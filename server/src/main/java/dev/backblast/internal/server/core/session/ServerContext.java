package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.TickTimes;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What all of a server's rooms and players share: the game, the settings, the counters, and the codecs with their
 * scratch space, which one thread can lend to each in turn.
 */
public record ServerContext(
        ServerSettings settings,
        LoadedGame game,
        ServerCounters counters,
        TickTimes tickTimes,
        MessageSender sender,
        WorldCodec worldCodec,
        List<EventCodec> eventCodecs,
        InputRing packetRing,
        Tuple scratchInput) {
    public ServerContext(ServerSettings settings, LoadedGame game, NetcodeServer netcode) {
        this(
                settings,
                game,
                new ServerCounters(),
                new TickTimes(),
                new MessageSender(netcode),
                new WorldCodec(game.layout()),
                IntStream.rangeClosed(1, Wire.VERSION)
                        .mapToObj(version -> new EventCodec(game.schema(), version))
                        .toList(),
                new InputRing(game),
                new Tuple(game.schema().input()));
    }

    EventCodec eventCodec(int wireVersion) {
        return eventCodecs.get(wireVersion - 1);
    }
}
