package dev.backblast.internal.connection;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The tokens that a server has seen, each remembered until it expires. */
final class TokenHistory {
    /** Keeps the arithmetic on the monotonic clock far from overflow. */
    private static final long LONGEST_WAIT_SECONDS = 1 << 30;

    /** A sealed token's authentication tag, which identifies it. */
    record Tag(long low, long high) {
        static Tag of(ConnectionRequest request) {
            ByteBuffer packet = Netcode.littleEndian(request.bytes());
            return new Tag(packet.getLong(ConnectionRequest.BYTES - 16), packet.getLong(ConnectionRequest.BYTES - 8));
        }
    }

    /** An address that has shown a token. Its challenges carry its serial number, and are good from there alone. */
    static final class Caller {
        final SocketAddress address;
        final long serial;
        long answeredNanos;

        Caller(SocketAddress address, long serial) {
            this.address = address;
            this.serial = serial;
        }
    }

    /** One token's record. */
    static final class Entry {
        static final int UNUSED = -1;

        final long expiresUnixSeconds;
        final Caller first;

        /** The last other address, in case the client's own has changed. Whoever replays a request cannot oust the first. */
        @Nullable
        Caller latest;

        /** Where its connection was put. */
        int slot = UNUSED;

        private final Tag tag;
        private long forgetNanos;

        private Entry(Tag tag, Caller first, long expiresUnixSeconds) {
            this.tag = tag;
            this.first = first;
            this.expiresUnixSeconds = expiresUnixSeconds;
        }

        @Nullable
        Caller at(SocketAddress address) {
            return first.address.equals(address)
                    ? first
                    : latest != null && latest.address.equals(address) ? latest : null;
        }
    }

    private final int capacity;
    private final Map<Tag, Entry> entries = new HashMap<>();
    private final PriorityQueue<Entry> byExpiry =
            new PriorityQueue<>((a, b) -> Long.signum(a.forgetNanos - b.forgetNanos));

    TokenHistory(int capacity) {
        this.capacity = capacity;
    }

    @Nullable
    Entry find(Tag tag) {
        return entries.get(tag);
    }

    /** Returns null when the table is full: forgetting a live token instead would let it connect twice. */
    @Nullable
    Entry add(Tag tag, Caller from, long expiresUnixSeconds, long unixSeconds, long nowNanos) {
        if (entries.size() >= capacity) {
            return null;
        }
        Entry entry = new Entry(tag, from, expiresUnixSeconds);
        entries.put(tag, entry);
        schedule(entry, unixSeconds, nowNanos);
        return entry;
    }

    /** A token is forgotten once both clocks say it has expired, so that no step of the wall clock revives it. */
    void forgetExpired(long unixSeconds, long nowNanos) {
        while (!byExpiry.isEmpty() && byExpiry.element().forgetNanos - nowNanos <= 0) {
            Entry entry = byExpiry.remove();
            if (entry.expiresUnixSeconds <= unixSeconds) {
                entries.remove(entry.tag);
            } else {
                schedule(entry, unixSeconds, nowNanos);
            }
        }
    }

    private void schedule(Entry entry, long unixSeconds, long nowNanos) {
        long secondsLeft = Math.min(entry.expiresUnixSeconds - unixSeconds, LONGEST_WAIT_SECONDS);
        entry.forgetNanos = nowNanos + secondsLeft * Netcode.SECOND;
        byExpiry.add(entry);
    }
}
