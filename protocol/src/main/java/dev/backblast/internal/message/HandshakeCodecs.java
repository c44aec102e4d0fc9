package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Message.Join;
import dev.backblast.internal.message.Message.Offer;
import dev.backblast.internal.message.Message.Welcome;
import dev.backblast.internal.sim.RoomMember;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The serializers of the messages that open and close a session. Text is a varint length and UTF-8 bytes. */
final class HandshakeCodecs {
    private static final int MAX_NAME_BYTES = 64;
    private static final int MAX_TEXT_BYTES = 512;

    static final Serializer<Hello> HELLO = serializer(
            (out, hello) -> {
                out.writeVarInt(hello.wireVersion(), true);
                writeText(out, hello.game(), MAX_NAME_BYTES);
                out.writeVarInt(hello.offset(), true);
            },
            in -> new Hello(
                    in.readVarInt(true), readText(in, MAX_NAME_BYTES), MessageCodec.readCount(in, Terms.MAX_BYTES)));

    static final Serializer<Offer> OFFER = serializer(
            (out, offer) -> {
                byte[] piece = offer.bytes();
                out.writeVarInt(offer.total(), true);
                out.writeVarInt(offer.offset(), true);
                out.writeVarInt(piece.length, true);
                out.writeBytes(piece);
            },
            in -> {
                int total = MessageCodec.readCount(in, Terms.MAX_BYTES);
                int offset = MessageCodec.readCount(in, total);
                int length = MessageCodec.readCount(in, Math.min(Offer.MAX_PIECE, total - offset));
                return new Offer(total, offset, ByteBuffer.wrap(in.readBytes(length)));
            });

    static final Serializer<Join> JOIN =
            serializer((out, join) -> out.writeInt(join.fingerprint()), in -> new Join(in.readInt()));

    static final Serializer<Welcome> WELCOME = serializer(
            (out, welcome) -> {
                writeText(out, welcome.room(), MAX_NAME_BYTES);
                out.writeVarInt(welcome.slot(), true);
                out.writeVarLong(welcome.tick(), true);
            },
            in -> new Welcome(
                    readText(in, MAX_NAME_BYTES),
                    MessageCodec.readCount(in, RoomMember.NO_SLOT),
                    Stats.Codec.readCounter(in)));

    static final Serializer<Farewell> FAREWELL = serializer(
            (out, farewell) -> {
                out.writeByte(farewell.reason());
                writeText(out, farewell.text(), MAX_TEXT_BYTES);
            },
            in -> new Farewell(in.readByteUnsigned(), readText(in, MAX_TEXT_BYTES)));

    private HandshakeCodecs() {}

    private static void writeText(Output out, String text, int maxBytes) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, maxBytes);
        out.writeVarInt(length, true);
        out.writeBytes(bytes, 0, length);
    }

    private static String readText(Input in, int maxBytes) {
        return Wire.printable(new String(in.readBytes(MessageCodec.readCount(in, maxBytes)), StandardCharsets.UTF_8));
    }

    private static <T> Serializer<T> serializer(BiConsumer<Output, T> writer, Function<Input, T> reader) {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, T message) {
                writer.accept(out, message);
            }

            @Override
            public T read(Kryo kryo, Input in, Class<? extends T> type) {
                return reader.apply(in);
            }
        };
    }
}
