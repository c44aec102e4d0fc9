package dev.backblast.internal.connection;

import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server's connections, by slot, address and client id. */
final class ConnectionTable {
    private final @Nullable PeerSlot[] bySlot;
    private final BitSet taken = new BitSet();
    private final Map<Object, PeerSlot> byAddress = new HashMap<>();
    private final Map<Long, PeerSlot> byClientId = new HashMap<>();

    ConnectionTable(int capacity) {
        bySlot = new PeerSlot[capacity];
    }

    int capacity() {
        return bySlot.length;
    }

    int size() {
        return byClientId.size();
    }

    /** One past the highest slot in use. */
    int slotLimit() {
        return taken.length();
    }

    long longestTimeoutNanos() {
        return byClientId.values().stream()
                .mapToLong(connection -> connection.timeoutNanos)
                .max()
                .orElse(0);
    }

    int lowestFreeSlot() {
        return taken.nextClearBit(0);
    }

    @Nullable
    PeerSlot inSlot(int slot) {
        return slot >= 0 && slot < bySlot.length ? bySlot[slot] : null;
    }

    @Nullable
    PeerSlot at(SocketAddress address) {
        return byAddress.get(key(address));
    }

    @Nullable
    PeerSlot ofClient(long clientId) {
        return byClientId.get(clientId);
    }

    void add(PeerSlot connection) {
        bySlot[connection.slot] = connection;
        taken.set(connection.slot);
        byAddress.put(key(connection.address), connection);
        byClientId.put(connection.clientId, connection);
    }

    /** A NAT may have passed the address on from another player, who then has none until it claims its new one. */
    void move(PeerSlot connection, SocketAddress to) {
        byAddress.remove(key(connection.address), connection);
        connection.address = to;
        byAddress.put(key(connection.address), connection);
    }

    void remove(PeerSlot connection) {
        bySlot[connection.slot] = null;
        taken.clear(connection.slot);
        byAddress.remove(key(connection.address), connection);
        byClientId.remove(connection.clientId);
    }

    /** The JDK keeps an address in four objects, which each lookup would fetch one after another. Most fit in a number. */
    private static Object key(SocketAddress peer) {
        return peer instanceof InetSocketAddress socket && socket.getAddress() instanceof Inet4Address host
                ? (long) ByteBuffer.wrap(host.getAddress()).getInt() << Short.SIZE | socket.getPort()
                : peer;
    }
}
