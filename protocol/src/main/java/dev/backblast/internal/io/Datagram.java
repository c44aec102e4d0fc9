package dev.backblast.internal.io;

import java.net.SocketAddress;
import java.util.Arrays;

/** A copy of a datagram, for when it has to wait until its reader's next tick. */
public final class Datagram {
    private final SocketAddress from;
    private final byte[] data;

    public Datagram(SocketAddress from, byte[] data, int length) {
        this.from = from;
        this.data = Arrays.copyOf(data, length);
    }

    public void deliverTo(DatagramHandler handler, long nowNanos) {
        handler.receive(from, data, data.length, nowNanos);
    }
}
