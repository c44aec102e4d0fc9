package example.shooter;

import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The least that a studio runs: a server on loopback, tokens for its players, and a place for the results. */
public final class Backend implements AutoCloseable {
    private final TokenIssuer issuer;
    private final GameServer server;

    /** Starts a server with the text of a game config. Each match's room and result go to {@code onResult}. */
    public Backend(String gameConfig, BiConsumer<String, String> onResult) {
        this(GameServer.builder(), gameConfig, onResult);
    }

    private Backend(GameServerBuilder builder, String gameConfig, BiConsumer<String, String> onResult) {
        String key = TokenIssuer.newKey();
        issuer = TokenIssuer.withKey(key);
        server = builder.game(new ShooterFactory())
                .gameConfig(gameConfig)
                .bind("127.0.0.1:0")
                .key(key)
                .set("room-size", String.valueOf(2 * Team.SIZE))
                .set("rejoin-grace", "60s")
                .onResult(onResult)
                .start();
    }

    /** Hosts one match. It prints a token in Base64 for each name on the command line, and then the result. */
    public static void main(String[] names) throws InterruptedException {
        CountDownLatch over = new CountDownLatch(1);
        BiConsumer<String, String> print = (room, result) -> {
            System.out.println(room + ": " + result);
            if (!result.contains("unfinished")) {
                over.countDown();
            }
        };
        // Left unconfigured, the Logback in the bots' jar would bury the tokens under debug lines.
        GameServerBuilder builder = GameServer.builder().set("log-level", "warn");
        try (Backend backend = new Backend(builder, "", print)) {
            for (int i = 0; i < names.length; i++) {
                byte[] token = backend.token(i + 1, names[i], "final", Team.of(i % 2));
                System.out.println(names[i] + " " + Base64.getEncoder().encodeToString(token));
            }
            if (!over.await(20, TimeUnit.MINUTES)) {
                System.out.println("Time is up.");
            }
            backend.drain();
        }
    }

    /** Lets an account into a room. A player who has crashed asks again, and gets its soldier back. */
    public byte[] token(long account, String name, String room, Team team) {
        return issuer.token()
                .server(server.address())
                .clientId(account)
                .name(name)
                .room(room)
                .data(new byte[] {(byte) team.code})
                .issue();
    }

    /** Warns those who still play, and waits until they have gone and the results are in. */
    public void drain() throws InterruptedException {
        server.drain(Duration.ofSeconds(5));
    }

    @Override
    public void close() {
        server.close();
    }
}
