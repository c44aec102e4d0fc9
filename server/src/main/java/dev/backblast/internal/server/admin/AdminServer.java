package dev.backblast.internal.server.admin;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.http.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's admin port, served by one thread of its own. */
public final class AdminServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);

    private final HttpServer http;

    private AdminServer(HttpServer http) {
        this.http = http;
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
        ViewerGate gate = new ViewerGate(onLoopback, secret);
        AdminServer admin;
        try {
            admin = new AdminServer(new HttpServer(
                    "backblast-admin", address, thread -> new Routes(host, new TickQueries(host, thread), gate)));
        } catch (IOException e) {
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
        return http.url();
    }

    @Override
    public void close() {
        http.close();
    }
}
