package dev.backblast.internal.connection;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A view of the datagram being received, reused for the next. {@link PacketWriter} draws the layout. Call
 * {@link #parse}, look at the header, and {@link #open} before reading the body.
 */
final class PacketReader {

    private final PacketCipher cipher;
    private final byte[] associated;
    private final NetcodeCounters counters;

    private byte[] data = {};
    private PacketType type = PacketType.REQUEST;
    private long sequence;
    private int bodyOffset;
    private int bodyLength;

    PacketReader(long protocolId, PacketCipher cipher, NetcodeCounters counters) {
        this.cipher = cipher;
        this.associated = PacketWriter.associatedData(protocolId);
        this.counters = counters;
    }

    /** Counts the datagram and makes every check that needs no key. Returns why it must be dropped, if it must. */
    @Nullable
    DropReason parse(byte[] datagram, int length) {
        counters.add(Total.DATAGRAMS_IN, 1);
        counters.add(Total.BYTES_IN, length);
        if (length > Netcode.MAX_DATAGRAM_BYTES) {
            return DropReason.OVERSIZED;
        }
        PacketType parsed = length == 0 ? null : PacketType.of(datagram[0] & 15);
        if (parsed == null) {
            return DropReason.MALFORMED;
        }
        data = datagram;
        type = parsed;
        int sequenceBytes = datagram[0] >> 4 & 15;
        if (type == PacketType.REQUEST) {
            return sequenceBytes == 0 && length == ConnectionRequest.BYTES ? null : DropReason.MALFORMED;
        }
        bodyOffset = 1 + sequenceBytes;
        bodyLength = length - bodyOffset - PacketCipher.TAG_BYTES - type.trailerBytes();
        int longestBody = type == PacketType.PAYLOAD ? Netcode.MAX_RECEIVE_PAYLOAD : type.bodyBytes;
        int fewestSequenceBytes = type == PacketType.PATH_CLAIM ? Long.BYTES : 1;
        if (sequenceBytes < fewestSequenceBytes
                || sequenceBytes > Long.BYTES
                || bodyLength < type.bodyBytes
                || bodyLength > longestBody) {
            return DropReason.MALFORMED;
        }
        sequence = number(1, sequenceBytes);
        return null;
    }

    boolean open(byte[] key) {
        associated[associated.length - 1] = data[0];
        return cipher.with(key, sequence).open(associated, data, bodyOffset, bodyLength);
    }

    PacketType type() {
        return type;
    }

    long sequence() {
        return sequence;
    }

    int bodyOffset() {
        return bodyOffset;
    }

    int bodyLength() {
        return bodyLength;
    }

    /** The first eight bytes of the body. */
    long bodyAsLong() {
        return number(bodyOffset, Long.BYTES);
    }

    byte[] copyOfBody() {
        return Arrays.copyOfRange(data, bodyOffset, bodyOffset + bodyLength);
    }

    /** The slot that a claim names. It is only a hint until that slot's key opens the claim. */
    int claimedSlot() {
        return (int) number(bodyOffset + bodyLength + PacketCipher.TAG_BYTES, Integer.BYTES);
    }

    private long number(int offset, int count) {
        long value = 0;
        for (int i = count - 1; i >= 0; i--) {
            value = value << 8 | (data[offset + i] & 0xFF);
        }
        return value;
    }
}
