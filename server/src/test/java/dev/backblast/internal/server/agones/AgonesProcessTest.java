package dev.backblast.internal.server.agones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.connection.NetcodeClient;
import dev.backblast.internal.connection.PacketCipher;
import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.cli.ServerMain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** {@code server --agones} as a process, from start to SIGTERM. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class AgonesProcessTest {
    private static final InetSocketAddress NODE = new InetSocketAddress("127.0.0.2", 7654);

    @AutoClose
    private final StandInSidecar sidecar = new StandInSidecar();

    @AutoClose
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    private final Process server;

    AgonesProcessTest() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(java, ServerMain.class.getName(), "server", "--agones");
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        command.environment().put("BACKBLAST_BIND", "127.0.0.1:0");
        command.environment().put("AGONES_SDK_HTTP_PORT", Integer.toString(sidecar.port()));
        server = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    }

    @AfterEach
    void stop() {
        server.destroyForcibly();
    }

    @Test
    void aPlayerWhoDialsTheNodeGetsTheServerAllocated() throws Exception {
        InetSocketAddress pod = Addresses.parse(server.inputReader().readLine().replace("listening on ", ""));
        while (!sidecar.state().equals("Ready")) {
            Thread.sleep(10);
        }

        NetcodeClient player = connectThroughTheNode(pod);
        while (!sidecar.state().equals("Allocated") || !sidecar.counter().equals("1/1024")) {
            assertThat(player.state().hasEnded()).isFalse();
            exchange(player);
        }

        sidecar.allocate(2);
        long reads = sidecar.calls("GET /v1beta1/counters/players");
        while (sidecar.calls("GET /v1beta1/counters/players") < reads + 2) {
            exchange(player);
        }
        assertThat(sidecar.counter()).isEqualTo("3/1024");

        server.toHandle().destroy();
        assertThat(server.waitFor()).isZero();
        assertThat(sidecar.state()).isEqualTo("Shutdown");
        assertThat(sidecar.calls("POST /health")).isPositive();
        assertThat(sidecar.refused()).isEmpty();
    }

    /** The token names the node, and the sink does the node's address translation. */
    private NetcodeClient connectThroughTheNode(InetSocketAddress pod) throws IOException {
        socket.connect(pod);
        socket.setSoTimeout(10);
        Duration ample = Duration.ofMinutes(1);
        ConnectToken token = TokenMint.mint(
                Key.DEVELOPMENT,
                Netcode.DEFAULT_PROTOCOL_ID,
                1,
                List.of(NODE),
                UserData.NONE,
                System.currentTimeMillis() / 1000,
                ample,
                ample,
                new SplittableRandom(1));
        return new NetcodeClient(
                token,
                new PacketCipher(),
                (to, data, length) -> send(data, length),
                (data, offset, length, now) -> {},
                System.nanoTime());
    }

    private void send(byte[] data, int length) {
        try {
            socket.send(new DatagramPacket(data, length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void exchange(NetcodeClient player) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
        try {
            socket.receive(packet);
            player.receive(Addresses.inToken(NODE), packet.getData(), packet.getLength(), System.nanoTime());
        } catch (SocketTimeoutException quiet) {
            player.update(System.nanoTime());
        }
    }
}
