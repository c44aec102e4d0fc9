package dev.backblast.internal.web;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A firewall on loopback: it passes TCP on to a server, and swallows the UDP of the same port without a word. */
final class TcpOnlyRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final DatagramSocket swallower = new DatagramSocket(listener.getLocalSocketAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    TcpOnlyRelay(InetSocketAddress server) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(server.getAddress(), server.getPort());
                pass(near, far);
                pass(far, near);
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    void cutConnections() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        swallower.close();
        cutConnections();
    }

    private void pass(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        inBackground(() -> {
            try (to) {
                from.getInputStream().transferTo(to.getOutputStream());
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // Its socket was closed, which is how it ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
