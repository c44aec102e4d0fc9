package dev.backblast.internal.operations;

import static org.assertj.core.api.Assertions.fail;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.UserData;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Real clients over loopback UDP, which play for as long as the test is waiting for something. */
final class Players implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final InetSocketAddress server;
    private final GameFactory game;
    private final Duration timeout;
    private final List<GameClient> clients = new ArrayList<>();
    private final List<Duration> closingNotices = new ArrayList<>();

    Players(InetSocketAddress server) {
        this(server, new ArenaFactory(), PATIENCE);
    }

    Players(InetSocketAddress server, GameFactory game, Duration timeout) {
        this.game = game;
        this.timeout = timeout;
        this.server = server;
    }

    GameClient dial(Key key, String room, String name) throws IOException {
        ConnectToken token = TokenMint.mint(
                key,
                Netcode.DEFAULT_PROTOCOL_ID,
                clients.size() + 1,
                List.of(server),
                new UserData(room, name),
                System.currentTimeMillis() / 1000,
                PATIENCE,
                timeout,
                new SecureRandom());
        GameClient client = GameClient.connect(token.toBytes(), game, new ClientListener() {
            @Override
            public void serverClosing(Duration timeLeft) {
                closingNotices.add(timeLeft);
            }
        });
        clients.add(client);
        return client;
    }

    GameClient join(Key key, String room, String name) throws Exception {
        GameClient client = dial(key, room, name);
        playUntil(name + " plays", () -> client.state() == ClientState.PLAYING);
        return client;
    }

    void playUntil(String what, Callable<Boolean> condition) throws Exception {
        long startNanos = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - startNanos > PATIENCE.toNanos()) {
                fail("gave up waiting until " + what);
            }
            clients.forEach(GameClient::update);
            Thread.sleep(10);
        }
    }

    List<Duration> closingNotices() {
        return closingNotices;
    }

    @Override
    public void close() {
        clients.forEach(GameClient::close);
    }
}
