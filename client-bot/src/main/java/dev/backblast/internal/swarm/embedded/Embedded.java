package dev.backblast.internal.swarm.embedded;

import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.Driver;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Venue;
import dev.backblast.internal.swarm.VirtualDriver;
import dev.backblast.internal.swarm.token.Mint;
import dev.backblast.internal.swarm.token.TokenSource;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a server inside the run's own process. */
public record Embedded(ServerSettings settings, LoadedGame game) {
    /** With room for a population, and for as many again whose goodbye was lost. */
    public Embedded withRoomFor(int bots) {
        return new Embedded(
                new ServerSettings(
                        settings.tickRate(),
                        settings.snapshotRate(),
                        settings.roomSize(),
                        Math.min(ServerSettings.MAX_PLAYERS, Math.max(settings.maxPlayers(), 2 * bots)),
                        settings.fireLeniency(),
                        settings.fixedBufferTicks(),
                        settings.lagCompensation()),
                game);
    }

    /** What shapes the play, as text. */
    public String describe() {
        return "tick-rate=" + settings.tickRate() + " snapshot-rate=" + settings.snapshotRate() + " room-size="
                + settings.roomSize() + " fire-leniency=" + Durations.format(settings.fireLeniency())
                + " input-buffer="
                + (settings.fixedBufferTicks().isPresent()
                        ? settings.fixedBufferTicks().getAsInt()
                        : "adaptive")
                + " lag-compensation=" + Durations.format(settings.lagCompensation()) + " game-config="
                + (game.configText().isEmpty()
                        ? "none"
                        : Integer.toHexString(game.configText().hashCode()));
    }

    public Venue inVirtualTime(long seed) {
        VirtualNetwork network = new VirtualNetwork();
        VirtualServer server = new VirtualServer(network, network.open(), settings, game, seed);
        TokenSource tokens = request ->
                CompletableFuture.completedFuture(server.token(new UserData(request.room(), request.name())));
        return new Venue(new VirtualDriver(network), tokens, () -> {});
    }

    /**
     * Listens on a free loopback port.
     *
     * @param admin where to offer the admin port, if anywhere
     * @throws IOException with one line that names the cause
     */
    public Venue onLoopback(
            HostSettings hosting,
            @Nullable InetSocketAddress admin,
            long seed,
            Supplier<Driver> driver,
            Progress progress)
            throws IOException {
        ServerHost host = ServerHost.start(hosting, settings, game, seed);
        TokenSource tokens = new Mint(hosting.key(), hosting.protocolId(), host.publicAddresses());
        if (admin == null) {
            return new Venue(driver.get(), tokens, host::close);
        }
        try {
            AdminServer adminServer = AdminServer.start(host, admin, null);
            progress.say("live view at " + adminServer.url());
            return new Venue(driver.get(), tokens, () -> {
                adminServer.close();
                host.close();
            });
        } catch (IOException e) {
            host.close();
            throw e;
        }
    }
}
