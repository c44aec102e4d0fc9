package dev.backblast.internal.play;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.operations.FixedResults;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.udp.SocketDriver;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** {@link Corridor} with no bots, in real time behind a real page, where a test can ask the server what it has. */
final class LiveCorridor implements AutoCloseable {
    final Corridor game = new Corridor();
    private final LoopbackServer server;
    private final UdpNetwork network = new UdpNetwork(SocketDriver.AUTO, "test-player", false);
    private final Pilot pilot;
    private final PlayServer page;

    LiveCorridor() {
        server = new LoopbackServer(game.setup(), Key.DEVELOPMENT, Configuration.EMPTY);
        pilot = new Pilot(game.plan("none"), Harness.local(server, List.of(network)));
        page = new PlayServer(Addresses.parse("127.0.0.1:0"), pilot);
        pilot.ask(pilot::client);
        PlayRun.await("Ada is in", () -> pilot.room().isPresent());
    }

    String url() {
        return page.url();
    }

    /** A field of the person, or of her input, on the server. */
    int get(Field field) {
        return edit(player -> player.get(field));
    }

    <T> T edit(Function<Entity, T> change) {
        return server.ask(
                core -> change.apply(core.rooms().get(0).world().players().get(0)));
    }

    void await(Field field, int value) {
        PlayRun.await(field + " is " + value, () -> get(field) == value);
    }

    /** Whether the client holds no key now, whatever a silence would do later. */
    boolean hasLetGo() {
        return pilot.ask(() -> pilot.session().orElseThrow().controls().get(Corridor.RUN) == 0);
    }

    @Override
    public void close() {
        page.close();
        pilot.close();
        network.close();
        server.close();
    }

    void drain() {
        server.service().host().drain(Duration.ofMinutes(5));
    }

    HttpServer openAdminPort() throws IOException {
        return AdminServer.start(server.service().host(), FixedResults.NONE, Addresses.parse("127.0.0.1:0"), null);
    }
}
