package dev.backblast.internal.udp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.Node;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DutyCycle;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Over real loopback sockets, on each transport. */
@ParameterizedClass
@EnumSource(names = {"EPOLL", "NIO"})
@Timeout(60)
class EndpointTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final int BUFFER_BYTES = 100_000;

    /** More than one system call reads, and fewer than the buffer holds. */
    private static final int EMPTIES = 150;

    private final SocketDriver transport;
    private final BlockingQueue<byte[]> replies = new LinkedBlockingQueue<>();
    private final Semaphore cycles = new Semaphore(0);
    private ServerEndpoint server;
    private UdpNetwork clients;

    EndpointTest(SocketDriver transport) {
        this.transport = transport;
    }

    @BeforeEach
    void open() throws IOException {
        assumeTrue(transport == SocketDriver.NIO || SocketDriver.AUTO.resolve() == transport, "epoll is for Linux");
        server = ServerEndpoint.bind(ANY_PORT, transport, BUFFER_BYTES);
        clients = new UdpNetwork(transport, "test-clients", false);
    }

    @AfterEach
    void close() {
        if (clients != null) {
            clients.close();
            server.close();
        }
    }

    @AfterAll
    static void noBufferLeaked() throws InterruptedException {
        assertThat(LeakCheck.collect()).isZero();
    }

    @Test
    void echoesEveryDatagramOfABatchIntact() throws Exception {
        Network.Port socket = client();
        for (int length = 1; length <= 80; length++) {
            send(socket, server.localAddress(), filled(length));
        }
        startEchoing();
        for (int length = 1; length <= 80; length++) {
            assertThat(replies.take()).isEqualTo(filled(length));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClientOfALoopbackServerListensOnNoOtherAddress() throws IOException {
        InetSocketAddress samePort =
                new InetSocketAddress("127.0.0.2", addressOf(client()).getPort());
        assertThatCode(() -> new DatagramSocket(samePort).close()).doesNotThrowAnyException();
    }

    @Test
    void emptyAndOversizedDatagramsReachTheCoreAsWhatTheyAre() throws Exception {
        BlockingQueue<Integer> lengths = new LinkedBlockingQueue<>();
        start((from, data, length, now) -> lengths.add(length));
        try (DatagramSocket raw = new DatagramSocket(ANY_PORT)) {
            for (int length : new int[] {0, 9000, 1225}) {
                raw.send(new DatagramPacket(new byte[length], length, server.localAddress()));
            }
        }
        assertThat(List.of(lengths.take(), lengths.take(), lengths.take()))
                .containsExactly(0, Sockets.RECEIVE_BYTES, 1225);
    }

    @Test
    void emptyDatagramsHoldUpNothingThatWaitsBehindThemAtTheServer() throws Exception {
        sendEmptiesAndThenAByte(server.localAddress());
        CompletableFuture<Integer> cyclesBeforeTheByte = new CompletableFuture<>();
        start((from, data, length, now) -> {
            if (length == 1) {
                cyclesBeforeTheByte.complete(cycles.availablePermits());
            }
        });
        // Netty starts to listen during the first cycle.
        assertThat(cyclesBeforeTheByte.get()).isLessThanOrEqualTo(1);
    }

    @Test
    void aClientReadsEveryEmptyDatagramAndWhatFollows() throws Exception {
        sendEmptiesAndThenAByte(addressOf(client()));
        for (int i = 0; i < EMPTIES; i++) {
            assertThat(replies.take()).isEmpty();
        }
        assertThat(replies.take()).hasSize(1);
    }

    @Test
    void sendingToAClosedPortOrAnImpossibleAddressHarmsNeitherSide() throws Exception {
        startEchoing();
        Network.Port socket = client();
        InetSocketAddress closedPort;
        try (DatagramSocket gone = new DatagramSocket(ANY_PORT)) {
            closedPort = (InetSocketAddress) gone.getLocalSocketAddress();
        }
        for (InetSocketAddress nowhere : List.of(closedPort, ANY_PORT)) {
            send(socket, nowhere, filled(1));
            server.executor().execute(() -> server.sink().send(nowhere, filled(1), 1));
        }
        send(socket, server.localAddress(), filled(2));
        assertThat(replies.take()).isEqualTo(filled(2));
    }

    @Test
    void aTaskSubmittedJustBeforeClosingStillSends() throws Exception {
        startEchoing();
        InetSocketAddress client = addressOf(client());
        server.executor().execute(() -> server.sink().send(client, filled(3), 3));
        server.close();
        assertThat(replies.take()).isEqualTo(filled(3));
        assertThat(server.closed()).isCompleted();
        assertThatThrownBy(() -> server.executor().execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        ServerEndpoint.bind(server.localAddress(), transport, BUFFER_BYTES).close();
    }

    @Test
    void aClientsLastWordsLeaveBeforeItsLoopCloses() throws Exception {
        CompletableFuture<Integer> heard = new CompletableFuture<>();
        start((from, data, length, now) -> heard.complete(length));
        Network.Port socket = client();
        send(socket, server.localAddress(), filled(4));
        clients.call(socket::close);
        clients.close();
        assertThat(heard.get()).isEqualTo(4);
    }

    @Test
    void aCoreThatThrowsEndsTheEndpointWithItsException() throws Exception {
        IllegalStateException bug = new IllegalStateException("bug");
        start((from, data, length, now) -> {
            throw bug;
        });
        send(client(), server.localAddress(), filled(1));
        assertThat(server.closed()).failsWithin(30, SECONDS).withThrowableThat().withCause(bug);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aSocketThatNeverEmptiesCannotStopTheTicks(int bytes) throws Exception {
        try (DatagramSocket raw = new DatagramSocket(ANY_PORT)) {
            DatagramPacket another = new DatagramPacket(new byte[bytes], bytes, server.localAddress());
            raw.send(another);
            start((from, data, length, now) ->
                    assertThatCode(() -> raw.send(another)).doesNotThrowAnyException());
            assertThat(cycles.tryAcquire(10, 30, SECONDS)).isTrue();
            server.close();
        }
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> ServerEndpoint.bind(server.localAddress(), transport, BUFFER_BYTES))
                .isInstanceOf(IOException.class)
                .hasMessage("cannot bind UDP %s: the port is already in use", Addresses.format(server.localAddress()));
    }

    @Test
    void reportsTheBufferInTheUnitThatWasAskedFor() {
        assertThat(server.grantedReceiveBufferBytes()).isEqualTo(BUFFER_BYTES);
    }

    private Network.Port client() {
        Network.Port port = clients.ask(() -> clients.open(List.of(Addresses.inToken(server.localAddress()))));
        clients.call(() -> port.attach(new Node() {
            @Override
            public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
                replies.add(Arrays.copyOf(data, length));
            }

            @Override
            public long nextWakeNanos() {
                return Long.MAX_VALUE;
            }

            @Override
            public void advance(long nowNanos) {}
        }));
        return port;
    }

    private void send(Network.Port from, SocketAddress to, byte[] data) {
        clients.call(() -> from.send(to, data, data.length));
    }

    private InetSocketAddress addressOf(Network.Port port) throws IOException {
        try (DatagramSocket raw = new DatagramSocket(ANY_PORT)) {
            send(port, raw.getLocalSocketAddress(), filled(1));
            DatagramPacket heard = new DatagramPacket(new byte[1], 1);
            raw.receive(heard);
            return (InetSocketAddress) heard.getSocketAddress();
        }
    }

    private static void sendEmptiesAndThenAByte(InetSocketAddress to) throws IOException {
        try (DatagramSocket raw = new DatagramSocket(ANY_PORT)) {
            for (int i = 0; i < EMPTIES; i++) {
                raw.send(new DatagramPacket(new byte[0], 0, to));
            }
            raw.send(new DatagramPacket(new byte[1], 1, to));
        }
    }

    private void startEchoing() {
        start((from, data, length, now) -> server.sink().send(from, data, length));
    }

    private void start(DatagramHandler handler) {
        server.start(new DutyCycle() {
            private long nextTickNanos = System.nanoTime();

            @Override
            public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
                handler.receive(from, data, length, nowNanos);
            }

            @Override
            public long nextTickNanos() {
                return nextTickNanos;
            }

            @Override
            public void advance(long nowNanos) {
                nextTickNanos = nowNanos + 5_000_000;
            }

            @Override
            public void cycleFinished(long lateNanos, long workNanos, long readNanos) {
                cycles.release();
            }
        });
    }

    private static byte[] filled(int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) length);
        return bytes;
    }
}
