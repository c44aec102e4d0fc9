import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.link.Link;
import dev.backblast.internal.link.LinkSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.HashMap;
import java.util.Map;

/**
 * A bad link for whole IP packets, for the benchmark in {@code carriers}. Two tunnels hand it their packets as datagrams
 * on loopback. Each pair of ports gets a link of its own, as each bot would.
 */
public final class Relay {
    private static final int IP_HEADER_BYTES = 20;
    private static final int MAX_FLOWS = 4096;

    /** Its arguments are the link, its own port, and the ports of the two tunnels. */
    public static void main(String[] args) throws IOException {
        LinkSpec spec = LinkSpec.parse(args[0]);
        InetSocketAddress first = onLoopback(args[2]);
        InetSocketAddress second = onLoopback(args[3]);
        DatagramChannel socket = DatagramChannel.open().bind(onLoopback(args[1]));
        Selector selector = Selector.open();
        socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        DatagramHandler onward = (to, data, length, nowNanos) -> {
            try {
                socket.send(ByteBuffer.wrap(data, 0, length), to);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };

        Map<Integer, Link> byPorts = new HashMap<>();
        ByteBuffer packet = ByteBuffer.allocate(2048);
        while (byPorts.size() < MAX_FLOWS) {
            selector.select(ready -> {}, 1);
            for (var from = socket.receive(packet.clear()); from != null; from = socket.receive(packet.clear())) {
                byPorts.computeIfAbsent(packet.getInt(IP_HEADER_BYTES), ports -> new Link(spec, byPorts.size()))
                        .send(
                                from.equals(first) ? second : first,
                                packet.array(),
                                packet.position(),
                                System.nanoTime());
            }
            byPorts.values().forEach(link -> link.deliver(System.nanoTime(), onward));
        }
    }

    private static InetSocketAddress onLoopback(String port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    }
}
