package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Parcel;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The game under one config, with its codecs and their scratch space, which one thread lends to each room in turn. */
final class Mode {
    final LoadedGame game;

    final Message.Offer offer;

    /** Those of the terms, and then those of each file. All who load this mode are sent these very bytes. */
    final List<ByteBuffer> pieces = new ArrayList<>();

    /** What a client must answer the terms with. */
    final int fingerprint;

    final WorldCodec worldCodec;
    final CommandCodec commandCodec;
    final InputRing packetRing;
    final Step step;
    final EventCodec eventCodec;

    Mode(int tag, String name, LoadedGame game, ServerSettings settings) {
        this.game = game;
        Map<String, Parcel> files = new LinkedHashMap<>();
        game.files().forEach((file, bytes) -> {
            Parcel.Packed packed = Parcel.pack(bytes);
            files.put(file, packed.parcel());
            pieces.addAll(packed.pieces());
        });
        Parcel.Packed terms = Parcel.pack(new Terms(
                        settings.tickRate(),
                        settings.snapshotRate(),
                        game.config().entries(),
                        files,
                        game.description())
                .toBytes());
        pieces.addAll(0, terms.pieces());
        offer = new Message.Offer(tag, name, terms.parcel());
        fingerprint = Wire.fingerprint(game);
        worldCodec = new WorldCodec(game.layout());
        commandCodec = new CommandCodec(game.schema());
        packetRing = new InputRing(game);
        step = new Step(game);
        eventCodec = new EventCodec(game.schema());
    }

    String name() {
        return offer.mode();
    }

    Message.Piece piece(int number) {
        return new Message.Piece(offer.tag(), number, pieces.get(number));
    }
}
