package dev.backblast.internal.harness;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.token.TokenIssuer;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * A server core on a {@link VirtualNetwork}. As on a real socket, datagrams wait until the next tick reads them, so the
 * core knows arrivals only to the tick.
 */
public final class VirtualServer implements LocalServer, Node {
    /** The wall clock at the start of virtual time, for minting tokens. */
    private static final long EPOCH_SECONDS = 1_700_000_000;

    /** What the socket holds. More are dropped, as the kernel would drop them. */
    private static final int MAX_WAITING = 1 << 17;

    private final VirtualNetwork network;
    private final Network.Port port;
    private final TokenSource tokens;
    private final ServerCore core;

    /** Each hands the core a datagram that is waiting, given the time at which it is read. */
    private final ArrayDeque<LongConsumer> socket = new ArrayDeque<>();

    private long pausedUntilNanos;
    private long timerGrainNanos = 1;
    private long wallClockStepSeconds;

    /** Starts a server, with the development key and the default protocol id, on a port of the network. */
    public VirtualServer(VirtualNetwork network, VirtualNetwork.VirtualPort port, ServerSetup setup) {
        this.network = network;
        this.port = port;
        SplittableRandom entropy = new SplittableRandom(setup.seed());
        List<InetSocketAddress> addresses = List.of(port.address());
        ServerSetup reseeded = setup.withSeed(entropy.nextLong());
        this.core = new ServerCore(
                reseeded,
                Key.DEVELOPMENT,
                Netcode.DEFAULT_PROTOCOL_ID,
                addresses,
                entropy.split(),
                this::unixSeconds,
                port,
                network.nowNanos());
        TokenIssuer issuer = TokenIssuer.withKey(Key.DEVELOPMENT.toHex())
                .simulated(() -> Instant.ofEpochSecond(unixSeconds()), entropy);
        this.tokens = new TokenMinter(issuer, List.of(addresses));
        port.attach(this);
    }

    public ServerCore core() {
        return core;
    }

    @Override
    public TokenSource tokens() {
        return tokens;
    }

    @Override
    public <T> T ask(Function<ServerCore, T> question) {
        return question.apply(core);
    }

    @Override
    public void pause(long nanos) {
        pausedUntilNanos = network.nowNanos() + nanos;
        port.reschedule();
    }

    @Override
    public void close() {
        core.stop();
    }

    /** Lets the server wake only on multiples of a time, as coarse timers do. */
    public void setTimerGrain(long nanos) {
        timerGrainNanos = nanos;
    }

    public void stepWallClock(long seconds) {
        wallClockStepSeconds += seconds;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        if (socket.size() < MAX_WAITING) {
            byte[] copy = Arrays.copyOf(data, length);
            socket.addLast(readNanos -> core.receive(from, copy, length, readNanos));
        }
    }

    @Override
    public long nextWakeNanos() {
        long due = Math.max(core.nextTickNanos(), pausedUntilNanos);
        return (due + timerGrainNanos - 1) / timerGrainNanos * timerGrainNanos;
    }

    @Override
    public void advance(long nowNanos) {
        while (!socket.isEmpty()) {
            socket.removeFirst().accept(nowNanos);
        }
        core.advance(nowNanos);
    }

    private long unixSeconds() {
        return EPOCH_SECONDS + wallClockStepSeconds + network.nowNanos() / Ticks.NANOS_PER_SECOND;
    }
}
