package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.operations.FixedResults;
import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.room.RoomObserver;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A server with its admin port, and real clients that play on while the test's thread waits for the browser. */
final class YardServer implements AutoCloseable {
    private static final Yard GAME = new Yard(20);

    private final String key = TokenIssuer.newKey();
    private final ServerHost host;
    private final List<GameClient> clients = new ArrayList<>();
    private final Set<GameClient> silenced = new HashSet<>();
    private final ScheduledExecutorService clientThread = Executors.newSingleThreadScheduledExecutor();
    private final Path folder;
    private HttpServer admin;

    YardServer(Path folder) throws IOException {
        this.folder = folder;
        ServerSettings usual = ServerSettings.DEFAULTS;
        ServerSettings holding = new ServerSettings(
                usual.tickRate(),
                usual.snapshotRate(),
                usual.roomSize(),
                usual.maxPlayers(),
                usual.fireLeniency(),
                usual.fixedBufferTicks(),
                usual.lagCompensation(),
                usual.snapshotPacing(),
                usual.maxRewind(),
                Duration.ofHours(1));
        LoadedGame game = Games.load(GAME, usual.tickRate(), null);
        host = new ServerHost(
                Configuration.EMPTY.with(HostOptions.BIND, "127.0.0.1:0"),
                Key.parseHex(key),
                new ServerSetup(
                        holding, game, Map.of("night", game), 1, ServerSetup.NO_SINK, RoomObserver.Factory.NONE));
        admin = AdminServer.start(host, FixedResults.NONE, loopback(0), null);
        var unused = clientThread.scheduleWithFixedDelay(this::updateClients, 0, 10, TimeUnit.MILLISECONDS);
    }

    ServerHost host() {
        return host;
    }

    String url() {
        return admin.url();
    }

    void closeAdminPort() {
        admin.close();
    }

    /** Opens the admin port anew at the same address, as a restarted server would. */
    void reopenAdminPort(@Nullable String secret) throws IOException {
        admin.close();
        admin = AdminServer.start(
                host,
                FixedResults.NONE,
                loopback(URI.create(url()).getPort()),
                secret == null ? null : AdminSecret.read(Files.writeString(folder.resolve("secret"), secret)));
    }

    GameClient join(String room, String name) throws Exception {
        return join(room, name, token -> token);
    }

    GameClient join(String room, String name, UnaryOperator<TokenBuilder> more) throws Exception {
        byte[] token = more.apply(TokenIssuer.withKey(key)
                        .token()
                        .server(Addresses.format(host.address()))
                        .room(room)
                        .name(name)
                        .timeout(Duration.ofMinutes(2)))
                .issue();
        GameClient client = onClientThread(() -> {
            clients.add(GameClient.connect(token, GAME, new ClientListener() {}));
            return clients.get(clients.size() - 1);
        });
        while (onClientThread(client::state) != ClientState.PLAYING) {
            assertThat(onClientThread(client::endReason)).isEmpty();
            Thread.sleep(10);
        }
        return client;
    }

    /** Stops or resumes a client's packets, as a dead link would. */
    void silence(GameClient client, boolean silent) throws Exception {
        onClientThread(() -> silent ? silenced.add(client) : silenced.remove(client));
    }

    void leave(GameClient client) throws Exception {
        onClientThread(Executors.callable(client::close));
    }

    @Override
    public void close() {
        CompletableFuture.runAsync(() -> clients.forEach(GameClient::close), clientThread)
                .join();
        clientThread.shutdownNow();
        admin.close();
        host.close();
    }

    private void updateClients() {
        clients.stream().filter(client -> !silenced.contains(client)).forEach(GameClient::update);
    }

    private <T> T onClientThread(Callable<T> task) throws Exception {
        return clientThread.submit(task).get();
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
