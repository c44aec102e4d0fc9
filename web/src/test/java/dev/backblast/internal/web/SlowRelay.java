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
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Puts a link between one client and a server on loopback. Each port of the client's gets a socket of its own toward the
 * server, since Firefox races two handshakes.
 */
final class SlowRelay implements AutoCloseable {
    private final DatagramSocket front = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final Map<SocketAddress, DatagramSocket> backs = new HashMap<>();
    private final ExecutorService readers = Executors.newCachedThreadPool();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final long startNanos = System.nanoTime();
    private InetSocketAddress server;
    private Link up;
    private Link down;
    private Future<?> nextDelivery;

    SlowRelay() throws IOException {}

    String address() {
        return "127.0.0.1:" + front.getLocalPort();
    }

    void passTo(InetSocketAddress server, String link, long seed) {
        this.server = server;
        up = new Link(LinkSpec.parse(link), seed);
        down = up.reverse(LinkSpec.parse(link));
        read(front, packet -> pass(up, packet.getSocketAddress(), packet));
    }

    @Override
    public synchronized void close() {
        front.close();
        backs.values().forEach(DatagramSocket::close);
        readers.shutdownNow();
        timer.shutdownNow();
    }

    private void read(DatagramSocket socket, Consumer<DatagramPacket> onPacket) {
        var unused = readers.submit(() -> {
            while (true) { // It ends when the socket is closed.
                DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                socket.receive(packet);
                onPacket.accept(packet);
            }
        });
    }

    private DatagramSocket openBack(SocketAddress client) {
        try {
            DatagramSocket back = new DatagramSocket(0, InetAddress.getLoopbackAddress());
            read(back, packet -> pass(down, client, packet));
            return back;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void pass(Link link, SocketAddress client, DatagramPacket packet) {
        link.send(client, packet.getData(), packet.getLength(), System.nanoTime() - startNanos);
        deliver();
    }

    private synchronized void deliver() {
        if (front.isClosed()) {
            return;
        }
        long nowNanos = System.nanoTime() - startNanos;
        up.deliver(
                nowNanos,
                (client, data, length, due) ->
                        send(backs.computeIfAbsent(client, this::openBack), new DatagramPacket(data, length, server)));
        down.deliver(nowNanos, (client, data, length, due) -> send(front, new DatagramPacket(data, length, client)));
        if (nextDelivery != null) {
            nextDelivery.cancel(false);
        }
        long waitNanos = Math.min(1_000_000_000, Math.min(up.nextDueNanos(), down.nextDueNanos()) - nowNanos);
        nextDelivery = timer.schedule(this::deliver, waitNanos, TimeUnit.NANOSECONDS);
    }

    private static void send(DatagramSocket socket, DatagramPacket packet) {
        try {
            socket.send(packet);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
