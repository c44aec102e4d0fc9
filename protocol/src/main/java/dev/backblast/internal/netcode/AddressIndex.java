package dev.backblast.internal.netcode;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the connection at an address. It is a hash table chained through the connections themselves, because a
 * {@code HashMap} follows six pointers for each packet, and a tick finds all of them out of the cache.
 */
final class AddressIndex {
    private final @Nullable Connection[] buckets;

    AddressIndex(int capacity) {
        buckets = new Connection[4 * Integer.highestOneBit(Math.max(1, capacity))];
    }

    @Nullable
    Connection get(InetSocketAddress address) {
        long key = keyOf(address);
        for (Connection found = buckets[bucketOf(key)]; found != null; found = found.nextInBucket) {
            if (found.addressKey == key && (key >= 0 || found.address.equals(address))) {
                return found;
            }
        }
        return null;
    }

    /** Files a connection under its address, in place of any other that was there. */
    void put(Connection connection) {
        Connection displaced = get(connection.address);
        if (displaced != null) {
            remove(displaced);
        }
        connection.addressKey = keyOf(connection.address);
        int bucket = bucketOf(connection.addressKey);
        connection.nextInBucket = buckets[bucket];
        buckets[bucket] = connection;
    }

    /** Does nothing for a connection that has been displaced. */
    void remove(Connection connection) {
        int bucket = bucketOf(connection.addressKey);
        if (buckets[bucket] == connection) {
            buckets[bucket] = connection.nextInBucket;
        }
        for (Connection before = buckets[bucket]; before != null; before = before.nextInBucket) {
            if (before.nextInBucket == connection) {
                before.nextInBucket = connection.nextInBucket;
            }
        }
    }

    /** An IPv4 address is its own hash code, so its key is exact. Other keys are negative, and may collide. */
    private static long keyOf(InetSocketAddress address) {
        InetAddress host = address.getAddress();
        long key = Integer.toUnsignedLong(Objects.hashCode(host)) << 16 | address.getPort();
        return host instanceof Inet4Address ? key : ~key;
    }

    private int bucketOf(long key) {
        return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> 40) & (buckets.length - 1);
    }
}
