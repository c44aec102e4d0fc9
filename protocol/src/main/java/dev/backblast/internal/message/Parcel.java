package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Names the terms or a file, as they travel: packed by zlib, and cut into pieces.
 *
 * @param digest the SHA-256 of the bytes, so that a client can keep them for any server
 */
public record Parcel(ByteBuffer digest, int length, int packedLength) {
    /** An {@link Message.Offer} and one piece fit any path that has let a client in. */
    public static final int PIECE_BYTES = 960;

    private static final int DIGEST_BYTES = 32;

    /** A parcel with its pieces. */
    public record Packed(Parcel parcel, List<ByteBuffer> pieces) {}

    public static Packed pack(byte[] bytes) {
        Deflater deflater = new Deflater();
        deflater.setInput(bytes);
        deflater.finish();
        List<ByteBuffer> pieces = new ArrayList<>();
        while (!deflater.finished()) {
            byte[] piece = new byte[PIECE_BYTES];
            pieces.add(ByteBuffer.wrap(piece, 0, deflater.deflate(piece)));
        }
        Parcel parcel = new Parcel(digestOf(bytes), bytes.length, (int) deflater.getBytesWritten());
        deflater.end();
        return new Packed(parcel, pieces.subList(0, parcel.pieces()));
    }

    static Parcel read(Input in, int maxLength) {
        ByteBuffer digest = ByteBuffer.wrap(in.readBytes(DIGEST_BYTES));
        int length = MessageCodec.readCount(in, maxLength);
        // Beyond what zlib adds to bytes that do not shrink.
        int packed = MalformedException.inRange(in.readVarInt(true), 1, length + length / 64 + 64, "bad packed length");
        return new Parcel(digest, length, packed);
    }

    void write(Output out) {
        MessageCodec.writeBytes(out, digest);
        out.writeVarInt(length, true);
        out.writeVarInt(packedLength, true);
    }

    public int pieces() {
        return (packedLength + PIECE_BYTES - 1) / PIECE_BYTES;
    }

    /** Throws a {@link MalformedException} unless the result is what this parcel names. */
    public byte[] unpack(byte[] packed) {
        byte[] bytes = new byte[length];
        Inflater inflater = new Inflater();
        inflater.setInput(packed);
        try {
            if (inflater.inflate(bytes) == length && digestOf(bytes).equals(digest)) {
                return bytes;
            }
            throw new MalformedException("the bytes have another digest");
        } catch (DataFormatException e) {
            throw new MalformedException("the bytes are not packed by zlib");
        } finally {
            inflater.end();
        }
    }

    private static ByteBuffer digestOf(byte[] bytes) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
