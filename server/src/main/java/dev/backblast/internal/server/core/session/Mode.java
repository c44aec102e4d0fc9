package dev.backblast.internal.server.core.session;

import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;

/** The game under one config, with its codecs and their scratch space, which one thread lends to each room in turn. */
final class Mode {
    final String name;
    final LoadedGame game;

    /** The terms as they go on the wire, and the fingerprint that a client must answer them with. */
    final byte[] terms;

    final int fingerprint;
    final WorldCodec worldCodec;
    final CommandCodec commandCodec;
    final InputRing packetRing;
    final Tuple scratchInput;
    final EventCodec eventCodec;

    Mode(String name, LoadedGame game, ServerSettings settings) {
        this.name = name;
        this.game = game;
        terms = new Terms(settings.tickRate(), settings.snapshotRate(), game.configText(), game.description())
                .toBytes();
        fingerprint = Wire.fingerprint(game);
        worldCodec = new WorldCodec(game.layout());
        commandCodec = new CommandCodec(game.schema());
        packetRing = new InputRing(game);
        scratchInput = new Tuple(game.schema().input());
        eventCodec = new EventCodec(game.schema());
    }
}
