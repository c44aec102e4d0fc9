package dev.backblast.internal.message;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Tuple;
import java.nio.charset.StandardCharsets;

/** Codes the fields of one kind of event or command, each whole. A text is its length, and that many bytes of UTF-8. */
final class TupleCodec {
    private final Kind kind;
    private final FieldCodec[] codecs;

    TupleCodec(Kind kind) {
        this.kind = kind;
        this.codecs = FieldCodec.of(kind);
    }

    void write(Tuple values, BitBuffer out) {
        for (FieldCodec codec : codecs) {
            Field field = codec.field();
            if (field.isText()) {
                out.writeText(values.text(field), BitBuffer.width(field.max()));
            } else {
                codec.writeWhole(values.get(field), out);
            }
        }
    }

    Tuple read(BitBuffer in) {
        Tuple values = new Tuple(kind);
        for (FieldCodec codec : codecs) {
            Field field = codec.field();
            if (field.isText()) {
                String text = in.readText(BitBuffer.width(field.max()));
                // Bytes that are not UTF-8 become a longer mark.
                MalformedException.inRange(
                        text.getBytes(StandardCharsets.UTF_8).length, 0, field.max(), "text too long");
                values.set(field, text);
            } else {
                values.set(field, codec.readWhole(in));
            }
        }
        return values;
    }
}
