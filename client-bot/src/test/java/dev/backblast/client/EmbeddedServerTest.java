package dev.backblast.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Values;
import dev.backblast.play.Fixtures;
import dev.backblast.play.Stage;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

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
    void aCommandJustBeforeClosingArrivesAndADrainWaitsForASlowBackendThatFailsAtFirst() throws Exception {
        GameFactory game = Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public void command(Member from, Kind command, Values values) {
                world.report(values.text(command.fields().get(0)));
            }

            @Override
            public void ended() {
                IntStream.range(0, 10).forEach(i -> world.report("part " + i));
            }
        });
        List<String> saved = new CopyOnWriteArrayList<>();
        AtomicBoolean away = new AtomicBoolean(true);
        GameServerBuilder builder = builder(game).onResult((room, result) -> {
            if (away.getAndSet(false)) {
                Fixtures.sneak(new IOException("the database is away"));
            }
            LockSupport.parkNanos(20_000_000);
            saved.add(result);
        });
        try (GameServer server = builder.start()) {
            try (GameClient client = join(server, game, "r")) {
                Kind say = client.game().schema().commands().get(0);
                client.controls().send(say).set(say.fields().get(0), "gg");
            }
            server.drain(Duration.ofSeconds(5));

            assertThat(saved).hasSize(11).startsWith("gg", "part 0").endsWith("part 9");
        }
    }

    @Test
    void closingEndsEveryRoomEvenIfOneIsStuckAndTheLogSaysWhere() throws Exception {
        CompletableFuture<Void> released = new CompletableFuture<>();
        GameFactory game = Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public void command(Member from, Kind command, Values values) {
                world.report("last words");
                released.join();
            }

            @Override
            public void ended() {
                world.report(world.name() + " has " + world.players().size());
            }
        });
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        ch.qos.logback.classic.Logger logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.backblast");
        logger.addAppender(log);
        GameServer server = builder(game).start();
        try (server;
                GameClient calm = join(server, game, "calm");
                GameClient stuck = join(server, game, "stuck")) {
            stuck.controls().send(stuck.game().schema().commands().get(0));
            while (log.list.isEmpty()) {
                calm.update();
                stuck.update();
                Thread.sleep(5);
            }
            server.close();
            Thread.currentThread().interrupt(); // So that the client does not wait for its command.
        } finally {
            Thread.interrupted();
            released.complete(null);
            logger.detachAppender(log);
        }

        assertThat(log.list.get(0).getFormattedMessage()).contains("stood still for 1 s in room stuck");
        assertThat(ThrowableProxyUtil.asString(log.list.get(0).getThrowableProxy()))
                .containsPattern("EmbeddedServerTest.*command");
        assertThat(log.list)
                .map(event -> event.getFormattedMessage().replaceFirst(".*\"result\":", ""))
                .containsSequence("\"calm has 1\"}", "\"last words\"}");
    }

    @ParameterizedTest(name = "closed by {0}")
    @ValueSource(strings = {"two threads", "the rules", "the sink"})
    void everyRoomsResultReachesTheSinkHoweverSlowlyTheyEndAndWhoeverCloses(String closer) throws Exception {
        CompletableFuture<GameServer> started = new CompletableFuture<>();
        GameFactory game = Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public void connected(Member member) {
                if (world.name().equals("last") && closer.equals("the rules")) {
                    started.join().close();
                } else if (world.name().equals("last") && closer.equals("the sink")) {
                    world.report("close");
                }
            }

            @Override
            public void ended() {
                LockSupport.parkNanos(closer.equals("two threads") ? 1_200_000_000 : 0);
                world.report(world.name());
            }
        });
        List<String> saved = new CopyOnWriteArrayList<>();
        GameServerBuilder builder = builder(game).onResult((room, result) -> {
            if (result.equals("close")) {
                started.join().close();
            } else {
                saved.add(result);
            }
        });
        try (GameServer server = builder.start();
                GameClient first = join(server, game, "first");
                GameClient second = join(server, game, "second");
                GameClient last = dial(server, game, "last")) {
            started.complete(server);
            Thread waiter = new Thread(() -> assertThatCode(server::awaitStop).doesNotThrowAnyException());
            waiter.start();
            while (waiter.isAlive() && !(closer.equals("two threads") && last.update() == ClientState.PLAYING)) {
                List.of(first, second, last).forEach(GameClient::update);
                Thread.sleep(5);
            }
            new Thread(server::close).start();
            Thread.sleep(10);
        }

        assertThat(saved).containsExactly("first", "second", "last");
    }

    private GameServerBuilder builder(GameFactory game) {
        return GameServer.builder().game(game).bind("127.0.0.1:0").key(key);
    }

    private GameClient dial(GameServer server, GameFactory game, String room) throws IOException {
        byte[] token = TokenIssuer.withKey(key)
                .token()
                .server(server.address())
                .room(room)
                .issue();
        return GameClient.connect(token, game, new ClientListener() {});
    }

    private GameClient join(GameServer server, GameFactory game, String room) throws Exception {
        GameClient client = dial(server, game, room);
        while (client.update() == ClientState.CONNECTING) {
            Thread.sleep(5);
        }
        return client;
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
