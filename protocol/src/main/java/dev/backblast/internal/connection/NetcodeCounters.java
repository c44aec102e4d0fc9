package dev.backblast.internal.connection;

import java.util.concurrent.atomic.AtomicLongArray;

/** The running totals of one server or client. Its own thread writes them, and any thread may read them. */
@SuppressWarnings("EnumOrdinal") // The indexes never leave this class.
public final class NetcodeCounters {
    /** What is counted besides drops. */
    public enum Total {
        /** All that arrived, dropped or not. */
        DATAGRAMS_IN,
        BYTES_IN,
        DATAGRAMS_OUT,
        BYTES_OUT,
        CONNECTS,
        /** The denied packets that a full or draining server has sent. */
        DENIALS,
        TIMEOUTS,
        /** How often a server has moved a connection to a new address. */
        MIGRATIONS
    }

    private final AtomicLongArray totals = new AtomicLongArray(Total.values().length);
    private final AtomicLongArray drops = new AtomicLongArray(DropReason.values().length);

    public long get(Total total) {
        return totals.get(total.ordinal());
    }

    public long dropped(DropReason reason) {
        return drops.get(reason.ordinal());
    }

    public void drop(DropReason reason) {
        drops.lazySet(reason.ordinal(), dropped(reason) + 1);
    }

    /** With one writer, there is no need for a locked instruction on each packet. */
    void add(Total total, long amount) {
        totals.lazySet(total.ordinal(), get(total) + amount);
    }
}
