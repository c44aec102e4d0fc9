package dev.backblast.internal.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.cli.ServerMain;
import dev.backblast.play.FaultyGame;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The {@code server} command as a process of its own, with real players, signals and files. */
@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
class ServerProcessTest {
    private final Key key = Key.generate(new SplittableRandom(1));

    @TempDir
    Path folder;

    private Process server;

    @AutoClose
    private Players players;

    private AdminClient admin;

    @AfterEach
    void stop() {
        server.destroyForcibly();
    }

    @Test
    void afterSigtermPlayersAreToldAndStayWhileNewcomersAreRefused() throws Exception {
        start("--drain-timeout=10m");
        GameClient ada = players.join(key, "", "Ada");
        assertThat(admin.status("/readyz")).isEqualTo(200);

        server.toHandle().destroy();
        players.playUntil("Ada is told", () -> !players.closingNotices().isEmpty());
        server.toHandle().destroy();
        GameClient late = players.dial(key, "", "Late");
        players.playUntil("the newcomer is refused", () -> late.state() == ClientState.ENDED);

        assertThat(players.closingNotices()).containsExactly(Duration.ofMinutes(10));
        assertThat(ada.state()).isEqualTo(ClientState.PLAYING);
        assertThat(admin.status("/readyz")).isEqualTo(503);
        players.playUntil("it is still healthy", () -> admin.status("/healthz") == 200);

        players.close();
        assertThat(server.waitFor()).isZero();
    }

    @Test
    void aNewKeyDropsNobodyAndTheDrainTimeoutEndsTheRest() throws Exception {
        start("--drain-timeout=200ms");
        GameClient before = players.join(key, "", "Before");
        Key next = Key.generate(new SplittableRandom(2));

        Files.writeString(folder.resolve("key"), next.toHex());
        players.join(next, "", "New token");
        players.join(key, "", "Token in flight");
        assertThat(before.state()).isEqualTo(ClientState.PLAYING);

        server.toHandle().destroy();
        players.playUntil("the timeout", () -> before.state() == ClientState.ENDED);
        assertThat(before.endReason()).contains("shutting down");
        assertThat(server.waitFor()).isZero();
        assertThat(server.inputReader(StandardCharsets.UTF_8).lines())
                .containsExactly("protocol id 0x424b424c41535431");
        assertThat(log().lines()).allMatch(line -> JsonParser.parseString(line).isJsonObject());
        assertThat(log()).contains("new key", "Stopped").doesNotContain(key.toHex(), next.toHex(), "<hidden");
    }

    @Test
    void aRoomThatHangsIsNamedAndEndsTheProcessButNotBeforeTheOthersHaveReported() throws Exception {
        startFaulty();
        players.join(key, "calm", "Ada");
        players.dial(key, "stuck", "Bo");
        players.playUntil("the server gives up", () -> !server.isAlive());

        assertThat(server.exitValue()).isOne();
        assertThat(log()).contains("stood still for 1 s in room stuck", "FaultyGame", "is stuck in room stuck");
        assertThat(server.inputReader(StandardCharsets.UTF_8).lines())
                .last()
                .asString()
                .endsWith("\"the end of calm ✓\"}");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskMakesTheServerUnreadyAndItsResultsGoToStandardOutput() throws Exception {
        startFaulty("--results=/dev/full");
        players.join(key, "finals", "Ada").close();
        players.playUntil("it is not ready", () -> admin.status("/readyz") == 503);
        assertThat(admin.metric("results_waiting")).isOne();
        server.toHandle().destroy();

        assertThat(server.waitFor()).isOne();
        assertThat(server.inputReader(StandardCharsets.UTF_8).lines())
                .last()
                .asString()
                .endsWith("\"the end of finals ✓\"}");
    }

    private void startFaulty(String... flags) throws Exception {
        Files.writeString(folder.resolve("game.toml"), "fault = 'hang'");
        start(
                new FaultyGame(),
                Duration.ofSeconds(10),
                Stream.concat(Stream.of("--game-config=game.toml"), Stream.of(flags))
                        .toList());
    }

    private void start(String drainTimeout) throws Exception {
        start(new ArenaFactory(), Duration.ofMinutes(2), List.of(drainTimeout));
    }

    private void start(GameFactory game, Duration timeout, List<String> flags) throws Exception {
        Files.writeString(folder.resolve("key"), key.toHex());
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                ServerMain.class.getName(),
                "server",
                "--bind=127.0.0.1:0",
                "--admin=127.0.0.1:0",
                "--key-file=key",
                "--log-format=json",
                "--game=" + game.name());
        command.command().addAll(flags);
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        command.environment().remove("JAVA_TOOL_OPTIONS"); // The JVM would announce it in the log.
        server = command.directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
        String address = server.inputReader(StandardCharsets.UTF_8).readLine().replace("listening on ", "");
        players = new Players(Addresses.parse(address), game, timeout);
        players.playUntil("the admin port is logged", () -> log().contains("Admin port"));
        admin = new AdminClient(log().replaceFirst("(?s).*(http://[^\"]*).*", "$1"));
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }
}
