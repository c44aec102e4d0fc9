package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.TickTimes;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;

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
        EventCodec eventCodec,
        InputRing packetRing,
        Tuple scratchInput) {
    public ServerContext(ServerSettings settings, LoadedGame game, NetcodeServer netcode) {
        this(
                settings,
                game,
                new ServerCounters(),
                new TickTimes(settings.tickRate()),
                new MessageSender(netcode),
                new WorldCodec(game.layout()),
                new EventCodec(game.schema()),
                new InputRing(game),
                new Tuple(game.schema().input()));
    }
}
