package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.service.Service;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Swarms that come as browsers do, over real sockets on loopback. */
class ViaTest {
    private static final String BRIEF =
            " --duration 1s --warmup 0s --threshold bots_dropped==0 --threshold snapshots_per_s>0";

    private final StringWriter said = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"auto", "nio"})
    void groupsOfEveryCarrierPlayOnOneServerWhichCountsThem(String driver) throws IOException {
        Path scenario = Files.writeString(folder.resolve("mixed.toml"), """
                room = "den"
                [[group]]
                name = "desktop"
                bots = 1
                [[group]]
                name = "chromium"
                bots = 2
                via = "WebTransport"
                [[group]]
                name = "office"
                bots = 3
                via = "websocket"
                """);
        try (GameServer server =
                web().admin("127.0.0.1:0").set("transport", driver).start()) {
            String admin = server.adminUrl().orElseThrow();

            assertPasses("swarm --scenario " + scenario + " --transport " + driver + " --server " + server.address()
                    + " --web " + server.webAddress().orElseThrow() + " --threshold bots_connected==6" + BRIEF);

            assertThat(get(admin + "metrics"))
                    .contains(
                            "web_opened_total{transport=\"webtransport\"} 2",
                            "web_opened_total{transport=\"websocket\"} 3")
                    .contains("web_refusals_total{reason=\"malformed\"} 0", "backblast_connections_total 6");
            assertThat(get(admin + "web"))
                    .isEqualTo("{\"hashes\":[\"" + String.join("\",\"", server.webHashes()) + "\"]}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"udp", "webtransport", "websocket"})
    void aSwarmPlaysOnAnEmbeddedServerAndAsGuests(String via) {
        assertPasses("swarm --bots 2 --via " + via + BRIEF);
        try (GameServer server = web().set("guests", "true").start()) {
            assertPasses("swarm --bots 2 --via " + via + " --token-url http://"
                    + server.webAddress().orElseThrow() + "/ticket" + BRIEF);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"webtransport", "websocket"})
    void aCrowdFromOneAddressAllGetsIn(String via) {
        assertPasses(
                "swarm --bots 150 --join-rate 10000 --input-rate 5 --snapshot-rate 5 --threshold bots_connected==150 --via "
                        + via + BRIEF);
    }

    @Test
    void aGuestChoosesItsNameAndRoomAndNothingElse() throws Exception {
        try (Service server = (Service) web().set("guests", "true").start()) {
            String url = "http://" + server.webAddress().orElseThrow()
                    + "/ticket?name=Ada&room=den&client_id=7&id=7&spectator=true&data=01";
            CompletableFuture<Integer> swarm =
                    CompletableFuture.supplyAsync(() -> run("swarm --bots 2 --token-url " + url + BRIEF));
            List<String> members = List.of();
            while (members.size() < 2 && !swarm.isDone()) {
                members = server.host()
                        .ask(ticks -> ticks.core().rooms().stream()
                                .flatMap(room -> room.world().members().stream()
                                        .map(member -> room.name() + " " + member.name() + " " + member.isSpectator()
                                                + " " + member.data().length + " " + (member.clientId() == 7)))
                                .toList())
                        .join();
            }

            assertThat(members).containsExactly("den Ada false 0 false", "den Ada false 0 false");
            assertThat(swarm.get()).isZero();
        }
    }

    @Test
    void aBotTrustsOnlyTheCertificatesOfItsTicket() {
        String key = TokenIssuer.newKey();
        try (GameServer server = web().key(key).start();
                HttpServer matchmaker = HttpServer.forPage(Addresses.parse("127.0.0.1:0"), request -> {
                    String ticket = TokenIssuer.withKey(key)
                            .token()
                            .server(server.address())
                            .timeout(Duration.ofSeconds(2))
                            .ticket(server.webAddress().orElseThrow(), List.of("00".repeat(32)));
                    return CompletableFuture.completedFuture(
                            Reply.ok("application/json", ticket.getBytes(StandardCharsets.UTF_8)));
                })) {
            assertThat(run("swarm --bots 1 --via webtransport --token-url " + matchmaker.url() + BRIEF))
                    .isOne();

            assertThat(said.toString())
                    .contains(
                            "cannot open webtransport to " + server.webAddress().orElseThrow())
                    .containsIgnoringCase("certificate");
        }
    }

    @Test
    void aClosedServerFreesBothPorts() {
        String address;
        try (GameServer first = web().start()) {
            address = first.webAddress().orElseThrow();
            assertThat(catchThrowable(() -> web().web(address).start()))
                    .hasMessage("cannot bind TCP " + address + ": the port is already in use");
        }

        web().web(address).start().close();

        assertThat(run("swarm --via websocket --server " + address)).isOne();
        assertThat(said.toString()).contains("no web endpoint answers at " + address);
    }

    @Test
    void anAdminPortIsNoWebEndpoint() {
        try (GameServer server = web().set("admin", "127.0.0.1:0").start()) {
            String admin = URI.create(server.adminUrl().orElseThrow()).getAuthority();

            assertThat(run("swarm --via websocket --server " + server.address() + " --web " + admin))
                    .isOne();
            assertThat(said.toString()).contains("no web endpoint answers at " + admin);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "simulate --via websocket | --via needs real sockets",
                "swarm --via quic | must be one of udp, webtransport, websocket",
                "swarm --via websocket --web 127.0.0.1:1 | --web goes with --server",
                "swarm --via websocket --server 127.0.0.1:1 --server 127.0.0.1:2 --web 127.0.0.1:3 | one --web for each --server"
            })
    void flagsThatCannotWorkAreRefused(String command, String cause) {
        assertThat(run(command)).isEqualTo(2);
        assertThat(said.toString()).contains(cause);
    }

    private static GameServerBuilder web() {
        return GameServer.builder().bind("127.0.0.1:0").web("127.0.0.1:0");
    }

    private void assertPasses(String command) {
        assertThat(run(command)).as(said::toString).isZero();
    }

    private int run(String command) {
        PrintWriter out = new PrintWriter(said);
        return BotsMain.commandLine(new Terminal(out, out, false, false, () -> () -> false))
                .execute(command.split(" "));
    }

    private static String get(String url) throws IOException {
        try (InputStream in =
                URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
