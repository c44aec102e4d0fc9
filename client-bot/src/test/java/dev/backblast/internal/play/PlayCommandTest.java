package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.server.GameServer;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayCommandTest {
    @Test
    void itPrintsOneLineFillsTheRoomAndEndsCleanly() throws IOException {
        PlayRun run = new PlayRun("--game", "arena", "--bots", "17", "--name", "Ada");
        try (run;
                FakePage page = new FakePage(run.url())) {
            JsonObject frame = page.frameWhere(
                    "",
                    each -> each.has("names") && each.getAsJsonObject("names").size() == 18);

            assertThat(frame.get("names").toString()).contains("Ada", "Bot 17");
            assertThat(run.stop()).isZero();
        }
        assertThat(run.out()).matches("play at http://127\\.0\\.0\\.1:\\d+/\\R");
        assertThat(run.err()).isEmpty();
        new ServerSocket(URI.create(run.url()).getPort(), 0, InetAddress.getLoopbackAddress()).close();
    }

    @Test
    void onAnotherServerItPlaysTheModeThatItAsksForAndLeavesWithAGoodbye(@TempDir Path folder) throws IOException {
        String key = TokenIssuer.newKey();
        String keyFile = Files.writeString(folder.resolve("key"), key).toString();
        try (GameServer server = GameServer.builder()
                        .game(new ArenaFactory())
                        .mode("slow", "[launcher]\ncooldown = \"3s\"")
                        .bind("127.0.0.1:0")
                        .key(key)
                        .start();
                PlayRun run = new PlayRun(
                        "--server", server.address(), "--key-file", keyFile, "--mode", "slow", "--room", "den")) {
            try (FakePage page = new FakePage(run.url())) {
                page.frameWhere("", frame -> frame.has("own"));
            }
            try (FakePage page = new FakePage(run.url())) {
                page.send("{'type':'frame'}");
                assertThat(page.next("settings").get("mechanisms").toString().split("\"lock\"", -1))
                        .hasSize(6);
                assertThat(page.next("game").toString()).contains("\"room\":\"den\"", "\"cooldown_ms\":3000");
            }
            assertThat(run.stop()).isZero();
            PlayRun.await("the player has left", () -> server.connections() == 0);
        }
    }

    @Test
    void aServerOfAnotherGameIsAnsweredWithTheFlagsThatChooseOne() throws IOException {
        try (GameServer server = GameServer.builder()
                        .game(new Corridor())
                        .bind("127.0.0.1:0")
                        .start();
                PlayRun run = new PlayRun("--game", "arena", "--server", server.address());
                FakePage page = new FakePage(run.url())) {
            JsonObject frame =
                    page.frameWhere("", each -> each.get("state").getAsString().equals("ended"));

            assertThat(frame.get("reason").getAsString()).contains("corridor", "--game-jar");
        }
    }

    @Test
    void aMechanismThatAFlagHasTurnedOffIsShownAsOff() {
        try (PlayRun run = new PlayRun(
                        "--game",
                        "arena",
                        "--lag-compensation",
                        "0ms",
                        "--fire-leniency",
                        "0ms",
                        "--input-buffer",
                        "2");
                FakePage page = new FakePage(run.url())) {
            page.frameWhere("", frame -> frame.has("own"));
            page.send("{'type':'switch','name':'leniency','on':true}");

            assertThat(page.next("settings").getAsJsonArray("mechanisms"))
                    .map(JsonElement::getAsJsonObject)
                    .filteredOn(each -> each.get("on").getAsBoolean())
                    .map(each -> each.get("name").getAsString())
                    .containsExactly("prediction", "blending", "extrapolation", "rewind");
        }
    }

    @Test
    void aBusyPortIsNamed() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                PlayRun run = new PlayRun("--listen", "127.0.0.1:" + busy.getLocalPort())) {
            assertThat(run.stop()).isEqualTo(Cli.FAILED);
            assertThat(run.err())
                    .contains("cannot listen on 127.0.0.1:" + busy.getLocalPort(), "--listen")
                    .hasLineCount(1);
            assertThat(run.out()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --listen 0.0.0.0:0                   | must be a loopback address
            --listen [::]:0                      | must be a loopback address
            --link delay=soon                    | link key 'delay'
            --bots 4 --room-size 4               | --room-size 4 leaves no room for you and 4 bots
            --behavior dancer                    | unknown behavior 'dancer'
            --mode night                         | NAME=FILE
            --server 127.0.0.1:1 --tick-rate 30  | --tick-rate is for the embedded server
            --server 127.0.0.1:1 --mode a=b.toml | --mode takes only a name
            """)
    void aBadFlagIsNamed(String flags, String cause) {
        try (PlayRun run = new PlayRun(flags.split(" "))) {
            assertThat(run.stop()).isEqualTo(Cli.BAD_USAGE);
            assertThat(run.err()).contains(cause).hasLineCount(1);
        }
    }
}
