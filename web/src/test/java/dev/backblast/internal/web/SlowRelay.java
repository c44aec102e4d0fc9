package dev.backblast.internal.web;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Holds up each datagram between one client and a server on loopback. */
final class SlowRelay implements AutoCloseable {
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);

    SlowRelay() throws IOException {}

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both tasks end when the socket is closed.
    void passTo(InetSocketAddress server, Duration delay) {
        threads.submit(() -> {
            for (SocketAddress client = server; ; ) {
                DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                socket.receive(packet);
                boolean fromServer = packet.getPort() == server.getPort();
                client = fromServer ? client : packet.getSocketAddress();
                packet.setSocketAddress(fromServer ? client : server);
                threads.schedule(() -> send(packet), delay.toNanos(), TimeUnit.NANOSECONDS);
            }
        });
    }

    @Override
    public void close() {
        socket.close();
        threads.shutdownNow();
    }

    private boolean send(DatagramPacket packet) throws IOException {
        socket.send(packet);
        return true;
    }
}
