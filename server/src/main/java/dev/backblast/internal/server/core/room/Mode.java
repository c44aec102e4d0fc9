package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Step;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The game under one config, with its codecs and their scratch space, which one thread lends to each room in turn. */
final class Mode {
    final String name;
    final LoadedGame game;

    /** The terms as they go on the wire, and the fingerprint that a client must answer them with. */
    private final byte[] terms;

    final int fingerprint;
    final WorldCodec worldCodec;
    final CommandCodec commandCodec;
    final InputRing packetRing;
    final Step step;
    final EventCodec eventCodec;

    Mode(String name, LoadedGame game, ServerSettings settings) {
        this.name = name;
        this.game = game;
        terms = new Terms(
                        settings.tickRate(),
                        settings.snapshotRate(),
                        game.config().entries(),
                        game.description())
                .toBytes();
        fingerprint = Wire.fingerprint(game);
        worldCodec = new WorldCodec(game.layout());
        commandCodec = new CommandCodec(game.schema());
        packetRing = new InputRing(game);
        step = new Step(game);
        eventCodec = new EventCodec(game.schema());
    }

    /** The piece of the terms that starts at an offset, if any does. */
    Optional<Message.Offer> offerFrom(int offset) {
        int length = Math.min(Message.Offer.MAX_PIECE, terms.length - offset);
        return length <= 0
                ? Optional.empty()
                : Optional.of(new Message.Offer(terms.length, offset, ByteBuffer.wrap(terms, offset, length)));
    }
}
