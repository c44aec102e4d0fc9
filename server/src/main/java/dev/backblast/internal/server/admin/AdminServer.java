package dev.backblast.internal.server.admin;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.host.ServerHost;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's admin port, served by one thread of its own. */
public final class AdminServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);

    private final EventLoopGroup thread;
    private final InetSocketAddress address;

    private AdminServer(EventLoopGroup thread, InetSocketAddress address) {
        this.thread = thread;
        this.address = address;
    }

    /**
     * Opens the port.
     *
     * @param secret the live view's password; without one, the view works only on loopback
     * @throws IOException with one line that names the cause
     */
    public static AdminServer start(ServerHost host, InetSocketAddress address, @Nullable AdminSecret secret)
            throws IOException {
        boolean onLoopback = address.getAddress().isLoopbackAddress();
        EventLoopGroup thread = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("backblast-admin", true), NioIoHandler.newFactory());
        Routes routes = new Routes(host, new TickQueries(host, thread), new ViewerGate(onLoopback, secret));
        AdminServer admin;
        try {
            int port = new HttpServer(address, thread, routes::answer).address().getPort();
            admin = new AdminServer(thread, new InetSocketAddress(address.getAddress(), port));
        } catch (IOException e) {
            stop(thread);
            throw new IOException("cannot bind the admin port " + Addresses.format(address) + ": " + e.getMessage(), e);
        }
        LOG.info("Admin port at {}", admin.url());
        if (!onLoopback && secret == null) {
            LOG.warn("The live view is off: away from loopback it needs --admin-secret-file");
        }
        return admin;
    }

    /** Where the live view is. */
    public String url() {
        return "http://" + Addresses.format(address) + "/";
    }

    @Override
    public void close() {
        stop(thread);
    }

    private static void stop(EventLoopGroup thread) {
        thread.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }
}
