package dev.backblast.internal.connection;

import java.util.concurrent.atomic.AtomicLongArray;

/** The running totals of one server or client. Its own thread writes them, and any thread may read them. */
public final class NetcodeCounters {
    private static final int DATAGRAMS_IN = 0;
    private static final int BYTES_IN = 1;
    private static final int DATAGRAMS_OUT = 2;
    private static final int BYTES_OUT = 3;
    private static final int CONNECTS = 4;
    private static final int DENIALS = 5;
    private static final int TIMEOUTS = 6;
    private static final int MIGRATIONS = 7;
    private static final int FIRST_DROP = 8;

    private final AtomicLongArray totals = new AtomicLongArray(FIRST_DROP + DropReason.values().length);

    /** All that arrived, dropped or not. */
    public long datagramsIn() {
        return totals.get(DATAGRAMS_IN);
    }

    public long bytesIn() {
        return totals.get(BYTES_IN);
    }

    public long datagramsOut() {
        return totals.get(DATAGRAMS_OUT);
    }

    public long bytesOut() {
        return totals.get(BYTES_OUT);
    }

    public long connects() {
        return totals.get(CONNECTS);
    }

    /** The denied packets that a full or draining server has sent. */
    public long denials() {
        return totals.get(DENIALS);
    }

    public long timeouts() {
        return totals.get(TIMEOUTS);
    }

    /** How often a server has moved a connection to a new address. */
    public long migrations() {
        return totals.get(MIGRATIONS);
    }

    public long dropped(DropReason reason) {
        return totals.get(indexOf(reason));
    }

    public void drop(DropReason reason) {
        add(indexOf(reason), 1);
    }

    void received(int bytes) {
        add(DATAGRAMS_IN, 1);
        add(BYTES_IN, bytes);
    }

    void sent(int bytes) {
        add(DATAGRAMS_OUT, 1);
        add(BYTES_OUT, bytes);
    }

    void connected() {
        add(CONNECTS, 1);
    }

    void denied() {
        add(DENIALS, 1);
    }

    void timedOut() {
        add(TIMEOUTS, 1);
    }

    void migrated() {
        add(MIGRATIONS, 1);
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    private static int indexOf(DropReason reason) {
        return FIRST_DROP + reason.ordinal();
    }

    /** With one writer, there is no need for a locked instruction on each packet. */
    private void add(int index, long amount) {
        totals.lazySet(index, totals.get(index) + amount);
    }
}
