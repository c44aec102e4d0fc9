package dev.backblast.internal.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.GameClient;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminPortTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final String SECRET = "a-secret-for-the-test";

    private final ServerHost host = new ServerHost(
            Configuration.EMPTY.with(HostOptions.BIND, "127.0.0.1:0"),
            Key.DEVELOPMENT,
            new ServerSetup(ServerSettings.DEFAULTS, Games.load(new ArenaFactory(), 60, null), 1));
    private final HttpServer server = AdminServer.start(host, FixedResults.NONE, ANY_PORT, null);
    private final AdminClient admin = new AdminClient(server.url());
    private final Players players = new Players(host.address());

    @TempDir
    Path folder;

    AdminPortTest() throws IOException {}

    @AfterEach
    void close() {
        players.close();
        server.close();
        host.close();
    }

    @Test
    void metricsFollowThePlayAndNameNobody() throws Exception {
        GameClient ada = players.join(Key.DEVELOPMENT, "finals", "Ada");
        players.join(Key.DEVELOPMENT, "heats", "Bob");
        players.dial(Key.generate(new SplittableRandom(1)), "", "Stranger");

        players.playUntil("Ada's shot is counted", () -> {
            ada.controls().trigger(Arena.FIRE);
            return admin.metric("shots_total{outcome=\"spawned\"}") > 0;
        });
        players.playUntil(
                "the wrong key is counted", () -> admin.metric("dropped_packets_total{reason=\"token_invalid\"}") > 0);

        assertThat(admin.metric("players")).isEqualTo(2);
        assertThat(admin.metric("rooms")).isEqualTo(2);
        assertThat(List.of(
                        "ticks_total",
                        "tick_duration_seconds_sum",
                        "sent_bytes_total",
                        "input_buffer_depth_seconds_count"))
                .allSatisfy(name -> assertThat(admin.metric(name)).isPositive());
        assertThat(admin.ask("/metrics").join().body()).contains("jvm_threads").doesNotContain("Ada", "finals");
    }

    @Test
    void whileResultsFailTheServerIsHealthyButNotReady() throws Exception {
        try (HttpServer failing = AdminServer.start(host, new FixedResults(3, 2, true), ANY_PORT, null)) {
            AdminClient client = new AdminClient(failing.url());

            assertThat(List.of(client.status("/healthz"), client.status("/readyz")))
                    .containsExactly(200, 503);
            assertThat(List.of(client.metric("results_waiting"), client.metric("results_fell_back_total")))
                    .containsExactly(3.0, 2.0);
        }
    }

    @Test
    void theManualExplainsEveryMetric() {
        List<String> names = admin.ask("/metrics")
                .join()
                .body()
                .lines()
                .filter(line -> line.startsWith("# TYPE backblast_"))
                .map(line -> line.split(" ", -1)[2].replace("backblast_", "`"))
                .toList();

        assertThat(Path.of("../docs/operations.md")).content().contains(names);
    }

    @Test
    void probesFailWhileTheTickThreadIsStuckAndRecoverWithIt() throws Exception {
        Semaphore stuck = new Semaphore(0);
        CompletableFuture<Boolean> unstuck = host.ask(monitor -> {
            stuck.acquireUninterruptibly();
            return true;
        });
        try {
            CompletableFuture<Integer> viewer = admin.ask("/live/room").thenApply(response -> response.statusCode());
            players.playUntil("/healthz fails", () -> admin.status("/healthz") == 503);
            assertThat(admin.status("/readyz")).isEqualTo(503);
            assertThat(viewer.join()).isEqualTo(503);
        } finally {
            stuck.release();
        }
        unstuck.join();
        players.playUntil("all is well", () -> admin.status("/healthz") == 200 && admin.status("/live/room") == 200);
    }

    @Test
    void aViewerGetsTheRoomItAsksForOrElseTheOldest() throws Exception {
        players.join(Key.DEVELOPMENT, "heats", "Bob");
        players.join(Key.DEVELOPMENT, "a&b é", "Ada");

        assertThat(room("a%26b+%C3%A9").get("players").toString()).contains("Ada", "rtt_ms", "loss_pct", "buffer_ms");
        assertThat(room("closed").get("name").getAsString()).isEqualTo("heats");
    }

    @Test
    void onlyThePagesOwnFilesAreServed() {
        assertThat(List.of("view.css", "view.js", "playback.js", "scoreboard.js", "stage.js"))
                .map(name -> admin.status("/live/" + name))
                .containsOnly(200);
        assertThat(List.of("", "missing.js", "AdminServer.class", "../view/stage.js", "%2e%2e/view/stage.js"))
                .map(name -> admin.status(server.url() + "live/" + name))
                .containsOnly(404);
    }

    @Test
    void aSecretGuardsTheViewAndNotTheProbes() throws IOException {
        try (HttpServer guarded = guarded()) {
            AdminClient stranger = new AdminClient(guarded.url());

            assertThat(List.of("/", "/live/game", "/live/room"))
                    .map(stranger::status)
                    .containsOnly(401);
            assertThat(List.of("/healthz", "/readyz", "/metrics"))
                    .map(stranger::status)
                    .containsOnly(200);
            assertThat(List.of("/live", "//x/live/room", "/%6cive/room"))
                    .map(path -> stranger.status(guarded.url() + path))
                    .containsOnly(404);
        }
    }

    private HttpServer guarded() throws IOException {
        return AdminServer.start(
                host,
                FixedResults.NONE,
                ANY_PORT,
                AdminSecret.read(Files.writeString(folder.resolve("secret"), SECRET)));
    }

    private JsonObject room(String name) {
        String json = admin.ask("/live/room?name=" + name).join().body();
        return JsonParser.parseString(json).getAsJsonObject().getAsJsonObject("room");
    }
}
