package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.udp.ServerEndpoint;
import dev.backblast.internal.udp.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.slf4j.LoggerFactory;

/**
 * Most of a start is spent loading classes. This loads Logback's and Netty's on another core while the main thread
 * reads the settings, by opening a loopback socket that is never read and closing it again.
 */
final class Warmup implements Runnable {
    private static final int SOCKET_BUFFER_BYTES = 64 * 1024;

    @Override
    public void run() {
        Logging.startUnlessStarted();
        try {
            InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            ServerEndpoint.bind(anyPort, Transport.AUTO, SOCKET_BUFFER_BYTES).close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Warmup.class).debug("No warm-up: {}", e.getMessage());
        }
    }
}
