package dev.backblast.internal.io;

import java.net.InetSocketAddress;

/** Where a core's datagrams go: a socket, or a simulated link. */
@FunctionalInterface
public interface DatagramSink {
    /** Takes the first {@code length} bytes of {@code data}. The caller reuses the array once this returns. */
    void send(InetSocketAddress to, byte[] data, int length);
}
