package dev.backblast.internal.io;

import java.net.SocketAddress;

/** The outlet of a server or a harness. Its peers need not be UDP addresses: an endpoint may bring a kind of its own. */
@FunctionalInterface
public interface DatagramSink extends Outlet<SocketAddress> {}
