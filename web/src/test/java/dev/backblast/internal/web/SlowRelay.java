package dev.backblast.internal.web;

import dev.backblast.internal.link.Link;
import dev.backblast.internal.link.LinkSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Puts a link between one client and a server on loopback. */
final class SlowRelay implements AutoCloseable {
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
    private final long startNanos = System.nanoTime();
    private Link up;
    private Link down;
    private Future<?> nextDelivery;

    SlowRelay() throws IOException {}

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    void passTo(InetSocketAddress server, String link, long seed) {
        up = new Link(LinkSpec.parse(link), seed);
        down = up.reverse(LinkSpec.parse(link));
        var unused = threads.submit(
                () -> { // It ends when the socket is closed.
                    for (SocketAddress client = server; ; ) {
                        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                        socket.receive(packet);
                        boolean fromServer = packet.getPort() == server.getPort();
                        client = fromServer ? client : packet.getSocketAddress();
                        pass(fromServer ? down : up, fromServer ? client : server, packet);
                    }
                });
    }

    @Override
    public void close() {
        socket.close();
        threads.shutdownNow();
    }

    private synchronized void pass(Link link, SocketAddress to, DatagramPacket packet) {
        link.send(to, packet.getData(), packet.getLength(), System.nanoTime() - startNanos);
        deliver();
    }

    private synchronized void deliver() {
        long nowNanos = System.nanoTime() - startNanos;
        for (Link link : List.of(up, down)) {
            link.deliver(nowNanos, (to, data, length, due) -> send(new DatagramPacket(data, length, to)));
        }
        if (nextDelivery != null) {
            nextDelivery.cancel(false);
        }
        long waitNanos = Math.min(1_000_000_000, Math.min(up.nextDueNanos(), down.nextDueNanos()) - nowNanos);
        nextDelivery = threads.schedule(this::deliver, waitNanos, TimeUnit.NANOSECONDS);
    }

    private void send(DatagramPacket packet) {
        try {
            socket.send(packet);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
