package dev.backblast.internal.udp;

import dev.backblast.internal.text.UsageException;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.Inet6Address;
import java.net.InetSocketAddress;

/** How sockets are driven. */
public enum SocketDriver {
    /** Epoll where it is available, and NIO elsewhere. */
    AUTO,
    /** Linux only: many datagrams to a system call. */
    EPOLL,
    NIO;

    /** {@link #EPOLL} or {@link #NIO}. Throws {@link UsageException} when epoll was asked for and is missing. */
    public SocketDriver resolve() {
        if (this == NIO || Epoll.isAvailable()) {
            return this == AUTO ? EPOLL : this;
        }
        if (this == EPOLL) {
            throw new UsageException(
                    "the epoll transport needs Linux on x86-64 or ARM64, and a temporary folder that allows"
                            + " executables; use nio here",
                    Epoll.unavailabilityCause());
        }
        return NIO;
    }

    public IoHandlerFactory ioHandler() {
        return resolve() == EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
    }

    public ServerSocketChannel newListener() {
        return resolve() == EPOLL ? new EpollServerSocketChannel() : new NioServerSocketChannel();
    }

    public SocketChannel newStream() {
        return resolve() == EPOLL ? new EpollSocketChannel() : new NioSocketChannel();
    }

    DatagramChannel newChannel(InetSocketAddress local) {
        SocketProtocolFamily family =
                local.getAddress() instanceof Inet6Address ? SocketProtocolFamily.INET6 : SocketProtocolFamily.INET;
        return resolve() == EPOLL ? new EpollDatagramChannel(family) : new NioDatagramChannel(family);
    }
}
