package dev.backblast.internal.io;

/**
 * Where a core's datagrams go: a socket, a game's transport or a simulated link.
 *
 * @param <P> what names a peer. A core only compares peers, and hands them back.
 */
@FunctionalInterface
public interface Outlet<P> {
    /** Takes the first {@code length} bytes of {@code data}. The caller reuses the array once this returns. */
    void send(P to, byte[] data, int length);
}
