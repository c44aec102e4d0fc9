package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.harness.TokenMinter;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands as a user types them. Those over real UDP assert nothing that a busy machine could change. */
class CommandsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void oneSeedGivesTheSameMetrics() throws IOException {
        for (String run : List.of("7 --json @a", "7 --json @b", "8 --json @c")) {
            assertThat(run("simulate --bots 4 --duration 6s --link wifi --churn 3s --seed " + run))
                    .isZero();
        }
        assertThat(metrics("a")).isEqualTo(metrics("b")).isNotEqualTo(metrics("c"));
    }

    @Test
    void aReportDoesNotOverwriteTheConfigOfAMode() throws IOException {
        Path config = Files.writeString(folder.resolve("duel.toml"), "# A duel.");

        assertThat(run("simulate --bots 1 --duration 1s --mode duel=" + config + " --json " + config))
                .isEqualTo(2);
        assertThat(config).hasContent("# A duel.");
    }

    @Test
    void aBrokenThresholdExits99AndStillWritesEveryReport() {
        assertThat(run("simulate --bots 2 --duration 4s --link delay=100ms --threshold rtt_ms.p99<150"
                        + " --json @r.json --html @r.html --junit @r.xml"))
                .isEqualTo(99);

        assertThat(out.toString()).startsWith("Thresholds\n  FAIL  rtt_ms.p99<150");
        assertThat(folder.resolve("r.json")).content().contains("thresholds_failed");
        assertThat(folder.resolve("r.html")).content().contains("FAILED: 1 of 1");
        assertThat(folder.resolve("r.xml")).content().contains("<failure");
    }

    @Test
    void uplinkAndDownlinkEachOverrideOneDirection() throws IOException {
        run("simulate --bots 1 --duration 4s --link delay=100ms --uplink delay=200ms --json @r");
        assertThat(metrics("r").getAsJsonObject("rtt_ms").get("p50").getAsDouble())
                .isBetween(300.0, 335.0);
    }

    @Test
    void shardsMergeIntoOneRunThatIsJudgedOnce() throws IOException {
        String shard = "simulate --bots 5 --duration 3s --threshold bots_connected==5 --shard ";
        assertThat(run(shard + "0/2 --json @0")).isZero();
        assertThat(run(shard + "1/2 --json @1")).isZero();
        assertThat(run(shard + "1/2 --json @other --link lte")).isZero();

        assertThat(run("merge @1 @0 --json @all")).isZero();
        assertThat(metrics("all").get("bots_connected").getAsInt()).isEqualTo(5);
        assertThat(run("merge @0 @1 --threshold bots_connected>5")).isEqualTo(99);
        assertThat(run("merge @0 @other")).isEqualTo(2);
        assertThat(err.toString()).contains("different runs");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void refusedBotsThatRetryDoNotKeepTheRunFromStarting() throws IOException {
        assertThat(run("simulate --bots 24 --max-players 2 --join-rate 5 --duration 1s --seed 1 --json @r"))
                .isEqualTo(1);
        assertThat(metrics("r").get("bots_connected").getAsInt()).isEqualTo(2);
    }

    @Test
    void aCountOfAGroupWithNoBotsDoesNotPass() throws IOException {
        Files.writeString(folder.resolve("s.toml"), "[[group]]\nname = 'a'\n[[group]]\nname = 'b'\n");
        String oneBot = "simulate --scenario @s.toml --bots 1 --duration 1s --seed 1 --threshold ";

        assertThat(run(oneBot + "shots_ghost{group:a}==0")).isZero();
        assertThat(run(oneBot + "bots_connected{group:b}==0")).isZero();
        assertThat(run(oneBot + "shots_ghost{group:b}==0")).isEqualTo(99);
    }

    @Test
    void aThresholdAddedToASearchIsSaidNotToBoundIt() {
        run("simulate --find-limit --bots 2 --max-bots 2 --duration 1s --threshold shots_ghost==0 --json @r");
        assertThat(out.toString()).doesNotContain("added after");

        assertThat(run("merge @r --threshold bots_connected>2")).isEqualTo(99);
        assertThat(out.toString()).contains("added after");
    }

    @Test
    void findsWhereAServerIsFull() {
        assertThat(run("simulate --find-limit --bots 2 --max-players 5 --duration 1s --threshold shots_ghost==0"))
                .isZero();
        assertThat(out.toString()).contains("Largest population that held: 5 bots");
    }

    @ParameterizedTest
    @ValueSource(strings = {"smoke", "mixed", "ramp", "soak"})
    void theExampleScenariosRun(String name) throws IOException {
        run("simulate --scenario scenarios/" + name + ".toml --bots 4 --duration 12s --seed 1 --json @r");
        assertThat(metrics("r").get("bots_connected").getAsInt()).isGreaterThanOrEqualTo(4);
        assertThat(err.toString()).doesNotContain("backblast:");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "simulate --bots 0|--bots",
                "simulate --link lte,los=1%|did you mean 'loss'",
                "simulate --threshold shots_gost==0|did you mean 'shots_ghost'",
                "simulate --duration 3s --warmup 3s|--warmup",
                "simulate --shard 2/2|--shard",
                "simulate --find-limit|needs a threshold",
                "swarm --duration 1h --json @no/r.json|cannot write",
                "swarm --key-file @none|cannot read key file",
                "swarm --token-header A:b|goes with --token-url",
                "merge @none|cannot read report"
            })
    void aMistakeGetsOneLineBeforeAnyRun(String command, String message) {
        assertThat(run(command)).isEqualTo(2);
        assertThat(err.toString()).contains(message).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "nio"})
    void botsPlayOnAnEmbeddedServerOverUdp(String transport) throws IOException {
        assertThat(run("swarm --bots 5 --threads 2 --duration 1s --link lan --json @r --transport " + transport))
                .isZero();
        assertThat(metrics("r").get("bots_connected").getAsInt()).isEqualTo(5);
    }

    @Test
    void botsAreSharedOverSeveralServers() throws IOException {
        try (ServerHost first = server(Key.DEVELOPMENT, 2);
                ServerHost second = server(Key.DEVELOPMENT, 2)) {
            assertThat(run("swarm --bots 4 --duration 200ms --server " + Addresses.format(first.address())
                            + " --server " + Addresses.format(second.address())))
                    .as("neither has room for a third bot")
                    .isZero();
        }
    }

    @Test
    void botsTakeTheirTokensFromAMatchmakerInAnyOfItsForms() throws IOException {
        Key key = Key.generate(new SecureRandom());
        List<String> queries = new CopyOnWriteArrayList<>();
        HttpServer matchmaker = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try (ServerHost server = server(key, 3)) {
            TokenMinter mint = new TokenMinter(key, Netcode.DEFAULT_PROTOCOL_ID, List.of(List.of(server.address())));
            matchmaker.createContext("/", exchange -> {
                queries.add(exchange.getRequestURI().getQuery());
                byte[] token = Bots.token(mint, queries.size()).toBytes();
                String base64 = Base64.getEncoder().encodeToString(token);
                String text = queries.size() == 1 ? base64 + "\n" : "{\"token\": \"" + base64 + "\"}";
                boolean allowed = "yes".equals(exchange.getRequestHeaders().getFirst("Allowed"));
                exchange.sendResponseHeaders(allowed ? 200 : 403, 0);
                try (OutputStream body = exchange.getResponseBody()) {
                    body.write(queries.size() == 3 ? token : text.getBytes(StandardCharsets.UTF_8));
                }
            });
            matchmaker.start();
            String swarm = "swarm --bots 3 --duration 200ms --token-url http://"
                    + Addresses.format(matchmaker.getAddress()) + "/?secret={name}";

            assertThat(run(swarm + " --token-header Allowed:yes")).isZero();
            assertThat(queries).containsExactlyInAnyOrder("secret=bots-0", "secret=bots-1", "secret=bots-2");
            assertThat(run(swarm)).isEqualTo(1);
            assertThat(err.toString()).contains("HTTP 403").doesNotContain("secret");
        } finally {
            matchmaker.stop(0);
        }
    }

    /** Runs a command line in which {@code @name} is a file in the test's folder. */
    private int run(String commandLine) {
        String[] args = Pattern.compile(" ")
                .splitAsStream(commandLine)
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false, false, () -> () -> false);
        return BotsMain.commandLine(terminal).execute(args);
    }

    private JsonObject metrics(String file) throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve(file)))
                .getAsJsonObject()
                .getAsJsonObject("metrics");
    }

    private static ServerHost server(Key key, int maxPlayers) throws IOException {
        ServerSettings settings =
                GameOptions.serverSettings(Configuration.EMPTY.with(GameOptions.MAX_PLAYERS, maxPlayers));
        return new ServerHost(
                Configuration.EMPTY.with(HostOptions.BIND, "127.0.0.1:0"),
                key,
                new ServerSetup(settings, Games.load(Games.find(null, List.of()), 60, null), 1));
    }
}
