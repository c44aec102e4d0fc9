package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A reusable string of bits, written at its end and read from its start, least significant bit first. It has bytes of its
 * own, or writes straight into a datagram's.
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffer always wraps a whole array.
public final class BitBuffer {
    /** Bits are moved a word at a time, from any bit of its first byte, which leaves room for this many. */
    private static final int CHUNK = Long.SIZE - Byte.SIZE;

    private ByteBuffer buffer = littleEndian(new byte[2 * Long.BYTES]);
    private int firstByte;
    private int length;
    private int cursor;

    /** The bits needed for values from zero to {@code max}. */
    public static int width(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }

    /** The bits that {@link #writeGolomb} takes. */
    static int golombBits(int value, int order) {
        return 2 * width((value >>> order) + 1) - 1 + order;
    }

    public int length() {
        return length;
    }

    /** The length in whole bytes, of which the last is padded with zeros. */
    public int bytes() {
        return (length + Byte.SIZE - 1) / Byte.SIZE;
    }

    public void clear() {
        length = 0;
        cursor = 0;
    }

    /** Reads again from the start. */
    public void rewind() {
        cursor = 0;
    }

    /** Takes back all that was written after the first {@code bits}, and writes a zero bit in its place. */
    void replaceWithZero(int bits) {
        length = bits;
        writeBit(false);
    }

    public void writeBit(boolean bit) {
        write(bit ? 1 : 0, 1);
    }

    /** Writes the low {@code bits} of a value, 56 at most. */
    public void write(long value, int bits) {
        int at = firstByte + (length >>> 3);
        if (at + 2 * Long.BYTES > buffer.capacity()) {
            buffer = littleEndian(Arrays.copyOf(buffer.array(), 2 * (at + Long.BYTES)));
        }
        int offset = length & 7;
        buffer.putLong(at, (buffer.get(at) & mask(offset)) | (value & mask(bits)) << offset);
        length += bits;
    }

    /** Writes an Exp-Golomb code: {@code order + 1} bits for small values, and two more for each doubling. */
    public void writeGolomb(int value, int order) {
        int high = (value >>> order) + 1;
        int extra = width(high) - 1;
        write(1L << extra, extra + 1);
        write((high & mask(extra)) | (long) value << extra, extra + order);
    }

    /** Writes a length in {@code lengthBits}, and then that many bytes of UTF-8. */
    public void writeText(String text, int lengthBits) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(bytes.length, lengthBits);
        for (byte b : bytes) {
            write(b, Byte.SIZE);
        }
    }

    /** Appends the bits of another buffer from {@code from} up to {@code to}. */
    public void append(BitBuffer source, int from, int to) {
        for (int at = from; at < to; at += CHUNK) {
            write(source.peek(at), Math.min(CHUNK, to - at));
        }
    }

    public void append(BitBuffer source) {
        append(source, 0, source.length);
    }

    public boolean readBit() {
        return read(1) != 0;
    }

    public int read(int bits) {
        if (bits > length - cursor) {
            throw new MalformedException("bits cut short");
        }
        cursor += bits;
        return (int) (peek(cursor - bits) & mask(bits));
    }

    public int readGolomb(int order) {
        int extra =
                MalformedException.inRange(Long.numberOfTrailingZeros(peek(cursor)), 0, 30 - order, "code too long");
        read(extra + 1);
        int high = 1 << extra | read(extra);
        return (high - 1) << order | read(order);
    }

    public String readText(int lengthBits) {
        byte[] bytes = new byte[read(lengthBits)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) read(Byte.SIZE);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Starts afresh in another's array, which must have 16 bytes to spare after the last that is written. */
    void writeInto(byte[] array, int offset) {
        buffer = buffer.array() == array ? buffer : littleEndian(array);
        firstByte = offset;
        clear();
    }

    void writeTo(Output output) {
        output.writeBytes(buffer.array(), firstByte, bytes());
    }

    /** Replaces the content with the rest of the input. */
    void readFrom(Input input) {
        int count = input.limit() - input.position();
        if (count + Long.BYTES > buffer.capacity()) {
            buffer = littleEndian(new byte[2 * count + Long.BYTES]);
        }
        input.readBytes(buffer.array(), 0, count);
        length = count * Byte.SIZE;
        cursor = 0;
    }

    private long peek(int at) {
        return buffer.getLong(firstByte + (at >>> 3)) >>> (at & 7);
    }

    private static long mask(int bits) {
        return (1L << bits) - 1;
    }

    private static ByteBuffer littleEndian(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
}
