package dev.backblast.internal.message;

import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Tuple;

/** Codes the fields of one kind of event, each whole. */
final class TupleCodec {
    private final Kind kind;
    private final FieldCodec[] codecs;

    TupleCodec(Kind kind) {
        this.kind = kind;
        this.codecs = FieldCodec.of(kind);
    }

    void write(Tuple values, BitBuffer out) {
        for (FieldCodec codec : codecs) {
            codec.writeWhole(values.get(codec.field()), out);
        }
    }

    Tuple read(BitBuffer in) {
        Tuple values = new Tuple(kind);
        for (FieldCodec codec : codecs) {
            values.set(codec.field(), codec.readWhole(in));
        }
        return values;
    }
}
