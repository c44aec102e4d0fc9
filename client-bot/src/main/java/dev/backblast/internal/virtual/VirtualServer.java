package dev.backblast.internal.virtual;

import dev.backblast.internal.io.Datagram;
import dev.backblast.internal.io.Node;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.Key;
import dev.backblast.internal.netcode.Netcode;
import dev.backblast.internal.netcode.NetcodeServer;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A server core on a {@link VirtualNetwork}. As on a real socket, datagrams wait until the next tick reads them, so the
 * core knows arrivals only to the tick.
 */
public final class VirtualServer implements Node {
    /** The wall clock at the start of virtual time, for minting tokens. */
    private static final long EPOCH_SECONDS = 1_700_000_000;

    /** What the socket holds. More are dropped, as the kernel would drop them. */
    private static final int MAX_WAITING = 1 << 17;

    private final VirtualNetwork network;
    private final VirtualNetwork.Port port;
    private final SplittableRandom entropy;
    private final ServerCore core;
    private final ArrayDeque<Datagram> socket = new ArrayDeque<>();
    private long clientIds;
    private long pausedUntilNanos;
    private long timerGrainNanos = 1;
    private long wallClockStepSeconds;

    /** Starts a server, with the development key and the default protocol id, on a port of the network. */
    public VirtualServer(
            VirtualNetwork network, VirtualNetwork.Port port, ServerSettings settings, LoadedGame game, long seed) {
        this.network = network;
        this.port = port;
        this.entropy = new SplittableRandom(seed);
        NetcodeServer.Settings connections = new NetcodeServer.Settings(
                Netcode.DEFAULT_PROTOCOL_ID, List.of(Key.DEVELOPMENT), List.of(port.address()), settings.maxPlayers());
        this.core = new ServerCore(
                settings,
                game,
                connections,
                entropy.nextLong(),
                entropy.split(),
                this::unixSeconds,
                port,
                network.nowNanos());
        port.attach(this);
    }

    public ServerCore core() {
        return core;
    }

    /** A token for a new client, with the expiry and timeout that bots use. */
    public ConnectToken token(UserData userData) {
        return ConnectToken.mint(
                Key.DEVELOPMENT,
                Netcode.DEFAULT_PROTOCOL_ID,
                ++clientIds,
                List.of(port.address()),
                userData,
                unixSeconds(),
                Duration.ofMinutes(5),
                Duration.ofSeconds(10),
                entropy);
    }

    /** Stops the server's thread until a time, as a long collection or a migrating machine would. */
    public void pauseUntil(long wakeNanos) {
        pausedUntilNanos = wakeNanos;
        port.reschedule();
    }

    /** Lets the server wake only on multiples of a time, as coarse timers do. */
    public void setTimerGrain(long nanos) {
        timerGrainNanos = nanos;
    }

    public void stepWallClock(long seconds) {
        wallClockStepSeconds += seconds;
    }

    @Override
    public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
        if (socket.size() < MAX_WAITING) {
            socket.addLast(new Datagram(from, data, length));
        }
    }

    @Override
    public long nextWakeNanos() {
        long due = Math.max(core.nextTickNanos(), pausedUntilNanos);
        return (due + timerGrainNanos - 1) / timerGrainNanos * timerGrainNanos;
    }

    @Override
    public void advance(long nowNanos) {
        for (Datagram next = socket.pollFirst(); next != null; next = socket.pollFirst()) {
            next.deliverTo(core, nowNanos);
        }
        core.advance(nowNanos);
    }

    private long unixSeconds() {
        return EPOCH_SECONDS + wallClockStepSeconds + network.nowNanos() / Ticks.NANOS_PER_SECOND;
    }
}
