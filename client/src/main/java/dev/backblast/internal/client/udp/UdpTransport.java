package dev.backblast.internal.client.udp;

import dev.backblast.client.Transport;
import dev.backblast.internal.io.Addresses;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One client's non-blocking sockets, with no thread. They are not connected, so they outlive a change of the local
 * address, and hear a server that answers from another of its own.
 */
public final class UdpTransport implements Transport {
    /** Datagrams wait in the kernel between two updates, and junk should not leave the server's without room. */
    private static final int BUFFER_BYTES = 512 * 1024;

    /**
     * By the address that each is bound to, so there are four at most. Channels share them, because a token may list one
     * server under two addresses, and a server takes a token only from the port that first showed it.
     */
    private final Map<InetSocketAddress, DatagramChannel> sockets = new HashMap<>();

    private final Set<SocketAddress> dialled = new HashSet<>();
    private int openChannels;

    @Override
    public Channel dial(String address) throws IOException {
        InetSocketAddress server = Addresses.parse(address);
        InetSocketAddress local = Addresses.localFor(server);
        DatagramChannel socket = sockets.get(local);
        if (socket == null) {
            socket = open(local);
            sockets.put(local, socket);
        }
        dialled.add(server);
        openChannels++;
        return new UdpChannel(socket, server);
    }

    private static DatagramChannel open(InetSocketAddress local) throws IOException {
        DatagramChannel socket = null;
        try {
            boolean ipv6 = local.getAddress() instanceof Inet6Address;
            socket = DatagramChannel.open(ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
            socket.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES).configureBlocking(false);
            return socket.bind(local);
        } catch (IOException | UnsupportedOperationException e) {
            if (socket != null) {
                socket.close();
            }
            throw new IOException("cannot bind UDP " + Addresses.format(local) + ": " + e.getMessage(), e);
        }
    }

    private final class UdpChannel implements Channel {
        private final DatagramChannel socket;
        private final InetSocketAddress server;

        UdpChannel(DatagramChannel socket, InetSocketAddress server) {
            this.socket = socket;
            this.server = server;
        }

        @Override
        public void send(byte[] data, int length) throws IOException {
            socket.send(ByteBuffer.wrap(data, 0, length), server);
        }

        /** An earlier server holds the same keys, so what it still sends is given as empty, which no client takes. */
        @Override
        public int poll(byte[] buffer) throws IOException {
            ByteBuffer content = ByteBuffer.wrap(buffer);
            SocketAddress from = socket.receive(content);
            if (from == null) {
                return -1;
            }
            return from.equals(server) || !dialled.contains(from) ? content.position() : 0;
        }

        @Override
        public void close() throws IOException {
            if (--openChannels == 0) {
                for (DatagramChannel each : sockets.values()) {
                    each.close();
                }
                sockets.clear();
            }
        }
    }
}
