package dev.backblast.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.backblast.game.GameFactory;
import dev.backblast.game.Member;
import dev.backblast.play.Stage;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A team's own program runs the server and issues the tokens, over real loopback UDP. */
@Timeout(60)
class EmbeddedServerTest {
    private final String key = TokenIssuer.newKey();

    @Test
    void aMatchIsPlayedReportedAndDrained(@TempDir Path folder) throws Exception {
        GameFactory game = Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public void connected(Member member) {
                world.report(member.name() + "\n" + member.data()[0] + " " + world.mode());
            }
        });
        BlockingQueue<String> results = new LinkedBlockingQueue<>();
        Path file = folder.resolve("results.jsonl");
        Files.writeString(folder.resolve("duel.toml"), "revision = 2");
        Files.writeString(folder.resolve("server.toml"), "mode = ['duel=duel.toml']\nresults = 'results.jsonl'");
        GameServerBuilder builder = GameServer.builder()
                .game(game)
                .bind("127.0.0.1:0")
                .admin("127.0.0.1:0")
                .key(key)
                .set("config", folder.resolve("server.toml").toString())
                .onResult((room, result) -> results.add(room + ": " + result));

        try (GameServer server = builder.start()) {
            byte[] token = TokenIssuer.withKey(key)
                    .token()
                    .server(server.address())
                    .room("r")
                    .name("Ada")
                    .mode("duel")
                    .data(new byte[] {9})
                    .issue();
            try (GameClient client = GameClient.connect(token, game, new ClientListener() {})) {
                while (client.update() == ClientState.CONNECTING) {
                    Thread.sleep(5);
                }
                assertThat(client.game().schema().revision()).isEqualTo(2);
                assertThat(results.take()).isEqualTo("r: Ada\n9 duel");
                try (InputStream page = URI.create(server.adminUrl().orElseThrow() + "live/room")
                        .toURL()
                        .openStream()) {
                    assertThat(page).asString(StandardCharsets.UTF_8).contains("\"mode\":\"duel\"", "Ada");
                }
                server.drain(Duration.ZERO);
                client.update();
                assertThat(client.endReason()).isEqualTo("the server is shutting down");
            }
        }

        assertThat(Files.readAllLines(file))
                .singleElement()
                .asString()
                .endsWith("\"room\":\"r\",\"result\":\"Ada\\n9 duel\"}");
    }

    @Test
    void aBadSettingIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GameServer.builder().set("tickrate", "30"))
                .withMessageContaining("tick-rate");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GameServer.builder().set("mode", "duel"))
                .withMessageContaining("NAME=FILE");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TokenIssuer.withKey(key).token().data(new byte[152]))
                .withMessageContaining("151");
    }
}
