package dev.backblast.internal.io;

import java.net.SocketAddress;

/** Takes the datagrams that a socket or a simulated link delivers. */
@FunctionalInterface
public interface DatagramHandler {
    /** Takes the first {@code length} bytes of {@code data}, may overwrite them, and does not keep the array. */
    void receive(SocketAddress from, byte[] data, int length, long nowNanos);
}
