package dev.backblast.internal.client.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backblast.client.Transport;
import dev.backblast.internal.io.Addresses;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Over real loopback sockets. A datagram is known by its length. */
@Timeout(30)
class UdpTransportTest {
    private final UdpTransport transport = new UdpTransport();

    @AutoClose
    private final DatagramSocket first = new DatagramSocket(Addresses.parse("127.0.0.1:0"));

    @AutoClose
    private final DatagramSocket second = new DatagramSocket(Addresses.parse("127.0.0.1:0"));

    @AutoClose
    private final DatagramSocket stranger = new DatagramSocket(Addresses.parse("127.0.0.1:0"));

    UdpTransportTest() throws IOException {}

    @Test
    void theNextServerIsDialledFromTheSamePortAndHeardFromAnyAddressButTheEarliers() throws Exception {
        Transport.Channel earlier = dial(first);
        SocketAddress client = greet(earlier, first);
        try (Transport.Channel channel = dial(second)) {
            earlier.close();
            assertThat(greet(channel, second)).isEqualTo(client);

            send(first, client, 1);
            send(stranger, client, 2);
            send(second, client, 3);
            assertThat(readUpTo(3, channel)).containsExactly(0, 2, 3);
            assertThat(channel.poll(new byte[9])).isEqualTo(-1);
        }
        assertThatCode(() -> new DatagramSocket(client).close())
                .as("the port is free again")
                .doesNotThrowAnyException();
    }

    @Test
    void junkBetweenTwoUpdatesLeavesRoomForTheServer() throws Exception {
        try (Transport.Channel channel = dial(first)) {
            SocketAddress client = greet(channel, first);
            // More than Linux's default buffer holds, and fewer than its default limit allows.
            for (int i = 0; i < 200; i++) {
                send(stranger, client, 0);
                send(stranger, client, 50);
            }
            send(first, client, 7);
            assertThat(readUpTo(7, channel)).hasSize(401);
        }
    }

    private Transport.Channel dial(DatagramSocket server) throws IOException {
        return transport.dial(Addresses.format((InetSocketAddress) server.getLocalSocketAddress()));
    }

    private static SocketAddress greet(Transport.Channel channel, DatagramSocket server) throws IOException {
        channel.send(new byte[9], 1);
        DatagramPacket packet = new DatagramPacket(new byte[9], 9);
        server.receive(packet);
        return packet.getSocketAddress();
    }

    private static void send(DatagramSocket from, SocketAddress to, int length) throws IOException {
        from.send(new DatagramPacket(new byte[length], length, to));
    }

    private static List<Integer> readUpTo(int last, Transport.Channel channel) throws Exception {
        List<Integer> lengths = new ArrayList<>();
        while (!lengths.contains(last)) {
            int length = channel.poll(new byte[100]);
            if (length < 0) {
                Thread.sleep(1);
            } else {
                lengths.add(length);
            }
        }
        return lengths;
    }
}
