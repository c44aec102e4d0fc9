package dev.backblast.internal.server.record;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The header of one piece of a recording's file. Numbers are big-endian, and checksums are CRC-32.
 *
 * <pre>
 * file:   signature 8 | version 2 | a DESCRIPTION | any number of CHUNKs | an END
 * block:  type 1 | track 2 | first tick 8 | last tick 8 | length 4 | payload's checksum 4 | header's checksum 4 | payload
 * </pre>
 *
 * <p>The header has a checksum of its own, so that a damaged length is not taken for a file that was cut short.
 *
 * @param track {@link #SERVER_TRACK}, or else the number of a bot's track
 * @param length of the payload, which is a zlib stream in all but the END
 */
public record Block(byte type, int track, long firstTick, long lastTick, int length, int checksum) {
    public static final int VERSION = 1;
    public static final byte DESCRIPTION = 'D';
    public static final byte CHUNK = 'C';
    public static final byte END = 'E';
    public static final int SERVER_TRACK = 0;
    public static final int HEADER_BYTES = 31;

    /** Several times what a writer ever makes, packed or unpacked. */
    public static final int MAX_PAYLOAD_BYTES = 16 << 20;

    /** Its first byte and its line ending do not survive a transfer as text. */
    public static byte[] signature() {
        return new byte[] {(byte) 0x89, 'B', 'B', 'R', 'E', 'C', '\r', '\n'};
    }

    /** Reads a header, unless it is damaged. */
    public static Optional<Block> parse(byte[] header) {
        ByteBuffer in = ByteBuffer.wrap(header);
        Block block = new Block(
                in.get(), Short.toUnsignedInt(in.getShort()), in.getLong(), in.getLong(), in.getInt(), in.getInt());
        boolean sound = in.getInt() == crc(header, HEADER_BYTES - Integer.BYTES)
                && block.length >= 0
                && block.length <= MAX_PAYLOAD_BYTES
                && block.firstTick >= 0
                && block.firstTick <= block.lastTick
                && block.lastTick < 1L << 48;
        return sound ? Optional.of(block) : Optional.empty();
    }

    public boolean matches(byte[] payload) {
        return crc(payload, payload.length) == checksum;
    }

    public boolean overlaps(long fromTick, long toTick) {
        return firstTick <= toTick && lastTick >= fromTick;
    }

    /** All that comes before a file's first chunk. */
    static byte[] preamble(byte[] packedDescription) {
        byte[] block = of(DESCRIPTION, 0, 0, 0, packedDescription);
        return ByteBuffer.allocate(signature().length + Short.BYTES + block.length)
                .put(signature())
                .putShort((short) VERSION)
                .put(block)
                .array();
    }

    static byte[] end() {
        return of(END, 0, 0, 0, new byte[0]);
    }

    /** The end of a run's recording says at which tick the run's clock read zero, which is not known at its start. */
    static byte[] end(long originTick) {
        return of(
                END,
                0,
                0,
                0,
                ByteBuffer.allocate(Long.BYTES).putLong(originTick).array());
    }

    static byte[] of(byte type, int track, long firstTick, long lastTick, byte[] payload) {
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + payload.length);
        out.put(type).putShort((short) track).putLong(firstTick).putLong(lastTick);
        out.putInt(payload.length).putInt(crc(payload, payload.length));
        return out.putInt(crc(out.array(), out.position())).put(payload).array();
    }

    private static int crc(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
