package dev.backblast.internal.harness;

import dev.backblast.internal.io.ServerAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Stands in for the sockets, threads and clock of a run: time jumps to whichever node is next due. Datagrams cross at
 * once, since each bot's link supplies the delay. The same calls always give the same run.
 */
public final class VirtualNetwork extends Network {
    private final Map<SocketAddress, Port> ports = new HashMap<>();
    private long nowNanos;
    private long addresses;

    @Override
    public long nowNanos() {
        return nowNanos;
    }

    @Override
    public void runUntil(long endNanos) {
        while (nextWakeNanos() <= endNanos) {
            nowNanos = Math.max(nowNanos, nextWakeNanos());
            wakeNext(nowNanos);
        }
        nowNanos = Math.max(nowNanos, endNanos);
    }

    @Override
    public <T> CompletableFuture<T> submit(Supplier<T> task) {
        return CompletableFuture.completedFuture(task.get());
    }

    @Override
    public Port open(List<ServerAddress> servers) {
        return open();
    }

    public VirtualPort open() {
        VirtualPort port = new VirtualPort();
        port.rebind();
        return port;
    }

    /** A port whose address can be given to others. */
    public final class VirtualPort extends Port {
        private InetSocketAddress address = new InetSocketAddress(0);

        private VirtualPort() {}

        public InetSocketAddress address() {
            return address;
        }

        @Override
        public void rebind() {
            ports.remove(address);
            long number = addresses++;
            String host = "127." + (number >> 16 & 255) + "." + (number >> 8 & 255) + "." + (number + 1 & 255);
            address = new InetSocketAddress(host, 40_000 + (int) (number % 20_000));
            ports.put(address, this);
        }

        @Override
        public void close() {
            super.close();
            ports.remove(address);
        }

        @Override
        public void send(SocketAddress to, byte[] data, int length) {
            Port target = ports.get(to);
            if (target != null) {
                target.deliver(address, data, length, nowNanos);
            }
        }
    }
}
