package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable string of bits, written at its end and read from its start, least significant bit first. */
public final class BitBuffer {
    private static final int CHUNK = 56;

    private long[] words = new long[4];
    private int length;
    private int cursor;

    /** The next few bits to be read, which spare a browser most of its slow sums with longs. */
    private int ahead;

    private int aheadBits;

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

    public void clear() {
        truncate(0);
    }

    /** Takes back all that was written after the first {@code bits}, and reads again from the start. */
    public void truncate(int bits) {
        length = bits;
        cursor = 0;
        aheadBits = 0;
    }

    public void writeBit(boolean bit) {
        write(bit ? 1 : 0, 1);
    }

    /** Writes the low {@code bits} of a value, 63 at most. */
    public void write(long value, int bits) {
        int word = length >>> 6;
        if (word + 2 >= words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        long kept = value & mask(bits);
        int offset = length & 63;
        words[word] = (words[word] & mask(offset)) | kept << offset;
        words[word + 1] = kept >>> 1 >>> (63 - offset);
        length += bits;
    }

    /** Writes an Exp-Golomb code: {@code order + 1} bits for small values, and two more for each doubling. */
    public void writeGolomb(int value, int order) {
        int high = (value >>> order) + 1;
        int extra = width(high) - 1;
        write(((long) high << 1 | 1) << extra, 2 * extra + 1);
        write(value, order);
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
        if (bits > aheadBits && bits > lookAhead()) {
            throw new MalformedException("bits cut short");
        }
        int value = bits == Integer.SIZE ? ahead : ahead & ~(-1 << bits);
        ahead >>>= bits;
        aheadBits -= bits;
        cursor += bits;
        return value;
    }

    public int readGolomb(int order) {
        if (Integer.numberOfTrailingZeros(ahead) >= aheadBits) {
            lookAhead();
        }
        int extra = MalformedException.inRange(Integer.numberOfTrailingZeros(ahead), 0, 30 - order, "code too long");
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

    /** Writes whole bytes, padded with zeros. */
    void writeTo(Output output) {
        int whole = length >>> 6;
        for (int word = 0; word < whole; word++) {
            output.writeLong(words[word]);
        }
        long tail = words[whole] & mask(length & 63);
        for (int bit = 0; bit < (length & 63); bit += Byte.SIZE) {
            output.writeByte((int) (tail >>> bit));
        }
    }

    /** Replaces the content with the rest of the input. */
    void readFrom(Input input) {
        clear();
        while (input.limit() - input.position() >= Integer.BYTES) {
            write(input.readInt(), Integer.SIZE);
        }
        while (input.position() < input.limit()) {
            write(input.readByte(), Byte.SIZE);
        }
    }

    private int lookAhead() {
        ahead = (int) peek(cursor);
        aheadBits = Math.min(Integer.SIZE, length - cursor);
        return aheadBits;
    }

    private long peek(int at) {
        int offset = at & 63;
        return words[at >>> 6] >>> offset | words[(at >>> 6) + 1] << 1 << (63 - offset);
    }

    private static long mask(int bits) {
        return (1L << bits) - 1;
    }
}
