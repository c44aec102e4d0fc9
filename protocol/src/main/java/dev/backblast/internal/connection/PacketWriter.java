package dev.backblast.internal.connection;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.io.Outlet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Seals packets and sends them.
 *
 * <pre>
 * prefix u8: sequence bytes * 16 + type | sequence, 1 to 8 bytes | body, encrypted | tag, 16 bytes | claims: slot u32
 * </pre>
 */
final class PacketWriter<P> {
    private final PacketCipher cipher;
    private final byte[] associated;
    private final Outlet<P> sink;
    private final NetcodeCounters counters;
    private final byte[] datagram = new byte[Netcode.MAX_DATAGRAM_BYTES];

    PacketWriter(long protocolId, PacketCipher cipher, Outlet<P> sink, NetcodeCounters counters) {
        this.cipher = cipher;
        this.associated = associatedData(protocolId);
        this.sink = sink;
        this.counters = counters;
    }

    /** The version and protocol id, then room for a packet's prefix byte. */
    static byte[] associatedData(long protocolId) {
        return ByteBuffer.allocate(Netcode.VERSION.length + Long.BYTES + 1)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(Netcode.VERSION)
                .putLong(protocolId)
                .array();
    }

    void send(P to, byte[] key, PacketType type, long sequence, byte[] body, int length) {
        System.arraycopy(body, 0, datagram, bodyOffset(type, sequence), length);
        sendInPlace(to, key, type, sequence, length);
    }

    byte[] datagram() {
        return datagram;
    }

    /** A claim spells its sequence in full, so that the challenge which answers it is always smaller. */
    static int bodyOffset(PacketType type, long sequence) {
        return 1 + Long.BYTES - (type == PacketType.PATH_CLAIM ? 0 : Long.numberOfLeadingZeros(sequence | 1) / 8);
    }

    /** Sends a packet whose body is in the datagram already. */
    void sendInPlace(P to, byte[] key, PacketType type, long sequence, int length) {
        transmit(to, seal(key, type, sequence, length));
    }

    /** Sends a packet whose body is one 64-bit word, or nothing if its type has no body. */
    void send(P to, byte[] key, PacketType type, long sequence, long body) {
        put(datagram, bodyOffset(type, sequence), body, Long.BYTES);
        sendInPlace(to, key, type, sequence, type.bodyBytes);
    }

    void sendClaim(P to, byte[] key, long sequence, long cookie, int slot) {
        put(datagram, bodyOffset(PacketType.PATH_CLAIM, sequence), cookie, Long.BYTES);
        int length = seal(key, PacketType.PATH_CLAIM, sequence, Long.BYTES);
        put(datagram, length, slot, Integer.BYTES);
        transmit(to, length + Integer.BYTES);
    }

    void sendRequest(P to, ConnectionRequest request) {
        System.arraycopy(request.bytes(), 0, datagram, 0, ConnectionRequest.BYTES);
        transmit(to, ConnectionRequest.BYTES);
    }

    private void transmit(P to, int length) {
        counters.add(Total.DATAGRAMS_OUT, 1);
        counters.add(Total.BYTES_OUT, length);
        sink.send(to, datagram, length);
    }

    private int seal(byte[] key, PacketType type, long sequence, int length) {
        int bodyOffset = bodyOffset(type, sequence);
        int sequenceBytes = bodyOffset - 1;
        datagram[0] = (byte) (sequenceBytes << 4 | type.code);
        put(datagram, 1, sequence, sequenceBytes);

        associated[associated.length - 1] = datagram[0];
        cipher.with(key, sequence).seal(associated, datagram, bodyOffset, length);
        return bodyOffset + length + PacketCipher.TAG_BYTES;
    }

    private static void put(byte[] out, int offset, long value, int count) {
        for (int i = 0; i < count; i++) {
            out[offset + i] = (byte) (value >>> (8 * i));
        }
    }
}
