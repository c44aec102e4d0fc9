package dev.backblast.internal.connection;

import java.net.SocketAddress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server's connections, by slot, address and client id. */
final class ConnectionTable {
    private final @Nullable PeerSlot[] bySlot;
    private final BitSet taken = new BitSet();
    private final Map<SocketAddress, PeerSlot> byAddress = new HashMap<>();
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

    int lowestFreeSlot() {
        return taken.nextClearBit(0);
    }

    @Nullable
    PeerSlot inSlot(int slot) {
        return slot >= 0 && slot < bySlot.length ? bySlot[slot] : null;
    }

    @Nullable
    PeerSlot at(SocketAddress address) {
        return byAddress.get(address);
    }

    @Nullable
    PeerSlot ofClient(long clientId) {
        return byClientId.get(clientId);
    }

    void add(PeerSlot connection) {
        bySlot[connection.slot] = connection;
        taken.set(connection.slot);
        byAddress.put(connection.address, connection);
        byClientId.put(connection.clientId, connection);
    }

    /** A NAT may have passed the address on from another player, who then has none until it claims its new one. */
    void move(PeerSlot connection, SocketAddress to) {
        byAddress.remove(connection.address, connection);
        connection.address = to;
        byAddress.put(connection.address, connection);
    }

    void remove(PeerSlot connection) {
        bySlot[connection.slot] = null;
        taken.clear(connection.slot);
        byAddress.remove(connection.address, connection);
        byClientId.remove(connection.clientId);
    }
}
