package dev.backblast.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.cli.ServerMain;
import dev.backblast.internal.swarm.cli.BotsMain;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which addresses a client reaches and a server answers to, over real loopback sockets. */
@Timeout(120)
class DiallingTest {
    private static final String KEY = TokenIssuer.newKey();

    @TempDir
    private Path folder;

    @BeforeAll
    static void needsIpv6() throws IOException {
        assumeTrue(
                NetworkInterface.getByInetAddress(Addresses.parse("[::1]:0").getAddress()) != null, "no IPv6 loopback");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1:0, [::1]:0", "[::1]:0, 127.0.0.1:0"})
    void aGameGoesOnFromASilentServerToOneOfTheOtherFamily(String silent, String live) throws Exception {
        try (DatagramSocket dead = new DatagramSocket(Addresses.parse(silent));
                GameServer server = server(live).start()) {
            assertThat(play(tokenAfter(dead, server))).isEqualTo(ClientState.PLAYING);
        }
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1:0, [::1]:0, AUTO", "[::1]:0, 127.0.0.1:0, NIO"})
    void soDoesABot(String silent, String live, SocketDriver transport) throws Exception {
        try (DatagramSocket dead = new DatagramSocket(Addresses.parse(silent));
                GameServer server = server(live).start();
                UdpNetwork network = new UdpNetwork(transport, "test-bots", true)) {
            ConnectToken token = ConnectToken.parse(tokenAfter(dead, server));
            Bot bot = network.ask(() -> Bots.start(network, "lan", token, Bot.DEAF));
            while (bot.client().state() == ClientState.CONNECTING) {
                network.runUntil(network.nowNanos() + 50_000_000);
            }
            assertThat(bot.client().hasPlayed()).as(bot.client().endReason()).isTrue();
        }
    }

    @Test
    void aServerBehindNatTakesATokenThatSealsItsPrivateAddress() throws Exception {
        try (GameServer server =
                server("127.0.0.1:0").set("public-address", "127.0.0.2:40000").start()) {
            assertThat(play(token(server.address()))).isEqualTo(ClientState.PLAYING);
        }
    }

    @Test
    void aTokenListsEveryAddressOfAName() throws Exception {
        Path file = folder.resolve("token");
        runWithHosts(ServerMain.class, "token", "--server", "twice.test:7", "--out", file.toString());
        assertThat(ConnectToken.parse(Files.readAllBytes(file)).servers())
                .extracting(Object::toString)
                .containsExactly("127.0.0.1:7", "[::1]:7");
    }

    @Test
    void aSwarmTriesEveryAddressOfAName() throws Exception {
        Path key = Files.writeString(folder.resolve("key"), KEY);
        // The first address is full and says so, where a silent one would be given ten seconds.
        try (GameServer server = server("[::1]:0").start();
                GameServer full = server(server.address().replace("[::1]", "127.0.0.1"))
                        .set("max-players", "1")
                        .start();
                GameClient seated = connect(token(full.address()))) {
            assertThat(play(seated)).isEqualTo(ClientState.PLAYING);
            String name = server.address().replace("[::1]", "twice.test");
            runWithHosts(BotsMain.class, "swarm", "--server=" + name, "--key-file=" + key, "--bots=1", "--duration=1s");
        }
    }

    @Test
    void aMatchmakerIsFoundAtTheSecondAddressOfANameWithAnUnderscore() throws Exception {
        HttpServer matchmaker = HttpServer.create(Addresses.parse("[::1]:0"), 0);
        try (GameServer server = server("127.0.0.1:0").start()) {
            matchmaker.createContext("/", exchange -> {
                try (exchange) {
                    exchange.sendResponseHeaders(200, ConnectToken.BYTES);
                    exchange.getResponseBody().write(token(server.address()));
                }
            });
            matchmaker.start();
            String url = "http://match_maker:" + matchmaker.getAddress().getPort();
            runWithHosts(BotsMain.class, "swarm", "--token-url=" + url, "--bots=1", "--duration=1s");
        } finally {
            matchmaker.stop(0);
        }
    }

    /** A process reads its hosts file at the start, so this needs one of its own. */
    private void runWithHosts(Class<?> main, String... arguments) throws Exception {
        Path hosts = Files.writeString(
                folder.resolve("hosts"), "127.0.0.1 twice.test match_maker\n::1 twice.test match_maker\n");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(java, "-Djdk.net.hosts.file=" + hosts, main.getName());
        command.command().addAll(List.of(arguments));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Path output = folder.resolve("output");
        Process process = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static GameServerBuilder server(String bind) {
        return GameServer.builder().game(new ArenaFactory()).bind(bind).key(KEY);
    }

    /** Servers share a token's life, so with the live one listed 31 times, the silent one gets only 0.6 s of the 20. */
    private static byte[] tokenAfter(DatagramSocket silent, GameServer live) {
        TokenBuilder token = TokenIssuer.withKey(KEY).token().expires(Duration.ofSeconds(20));
        token.server(Addresses.format((InetSocketAddress) silent.getLocalSocketAddress()));
        Collections.nCopies(31, live.address()).forEach(token::server);
        return token.issue();
    }

    private static byte[] token(String server) {
        return TokenIssuer.withKey(KEY)
                .token()
                .server(server)
                .timeout(Duration.ofMinutes(2))
                .issue();
    }

    private static GameClient connect(byte[] token) throws IOException {
        return GameClient.connect(token, new ArenaFactory(), new ClientListener() {});
    }

    private static ClientState play(byte[] token) throws IOException, InterruptedException {
        try (GameClient client = connect(token)) {
            return play(client);
        }
    }

    private static ClientState play(GameClient client) throws InterruptedException {
        while (client.update() == ClientState.CONNECTING) {
            Thread.sleep(5);
        }
        return client.state();
    }
}
