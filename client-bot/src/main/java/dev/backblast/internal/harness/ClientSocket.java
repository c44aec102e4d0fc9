package dev.backblast.internal.harness;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's way to the servers of its token. That is a single socket, until the client moves on to a server that it
 * cannot reach, such as one of the other address family. One thread at a time may use it, and its loop's own thread
 * does so most cheaply.
 */
public final class ClientSocket implements DatagramSink, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClientSocket.class);

    /** Opens a channel that is bound to an address. */
    interface Opener {
        DatagramChannel open(InetSocketAddress local) throws IOException;
    }

    private final Opener opener;

    /** By the address that each is bound to, so there are four at most. */
    private final Map<InetSocketAddress, DatagramChannel> channels = new HashMap<>();

    private InetSocketAddress server;
    private DatagramChannel channel;
    private boolean closed;

    private ClientSocket(Opener opener, InetSocketAddress server) throws IOException {
        this.opener = opener;
        this.server = server;
        channel = channelFor(server);
    }

    /** Fails only if no server can be dialled at all, since a machine without IPv6 may still reach a later one. */
    static ClientSocket open(Opener opener, List<InetSocketAddress> servers) throws IOException {
        for (InetSocketAddress server : servers.subList(0, servers.size() - 1)) {
            try {
                return new ClientSocket(opener, server);
            } catch (IOException e) {
                LOG.debug("No socket for {}: {}", server, e.getMessage());
            }
        }
        return new ClientSocket(opener, servers.get(servers.size() - 1));
    }

    /** The address from which the latest datagram was sent, or the first will be. */
    public InetSocketAddress localAddress() {
        return channel.localAddress();
    }

    /** Sends at once. The datagram is lost if there is no socket for it, or 64 KB are already waiting to leave. */
    @Override
    public void send(SocketAddress peer, byte[] data, int length) {
        InetSocketAddress to = (InetSocketAddress) peer;
        if (!closed && (to.equals(server) || turnTo(to)) && channel.isWritable()) {
            ByteBuf content = channel.alloc().directBuffer(length).writeBytes(data, 0, length);
            Future<?> unused = channel.writeAndFlush(new DatagramPacket(content, to), channel.voidPromise());
        }
    }

    /** Closes after what has been sent, without waiting. */
    @Override
    public void close() {
        closed = true;
        for (DatagramChannel each : channels.values()) {
            if (each.isOpen()) {
                Future<?> unused = each.close();
            }
        }
    }

    private boolean turnTo(InetSocketAddress next) {
        try {
            channel = channelFor(next);
            server = next;
            return true;
        } catch (IOException e) {
            LOG.debug("No socket for {}: {}", next, e.getMessage());
            return false;
        }
    }

    private DatagramChannel channelFor(InetSocketAddress to) throws IOException {
        InetSocketAddress local = Addresses.localFor(to);
        DatagramChannel found = channels.get(local);
        if (found == null) {
            found = opener.open(local);
            channels.put(local, found);
        }
        return found;
    }
}
