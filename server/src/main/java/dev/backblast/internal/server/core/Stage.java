package dev.backblast.internal.server.core;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;

/**
 * What all of a server's rooms and players share: the game, the settings, the counters, and the codecs with their
 * scratch space, which one thread can lend to each in turn.
 */
record Stage(
        ServerSettings settings,
        LoadedGame game,
        ServerCounters counters,
        TickTimes tickTimes,
        Outbox outbox,
        WorldCodec worldCodec,
        EventCodec eventCodec,
        InputRing packetRing,
        Tuple scratchInput,
        BitBuffer scratchEvent) {

    Stage(ServerSettings settings, LoadedGame game, Outbox outbox) {
        this(
                settings,
                game,
                new ServerCounters(),
                new TickTimes(settings.tickRate()),
                outbox,
                new WorldCodec(game.layout()),
                new EventCodec(game.schema()),
                new InputRing(game),
                new Tuple(game.schema().input()),
                new BitBuffer());
    }

    /** An empty buffer for coding one event. */
    BitBuffer newEvent() {
        scratchEvent.clear();
        return scratchEvent;
    }
}
