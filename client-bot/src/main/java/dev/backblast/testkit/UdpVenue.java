package dev.backblast.testkit;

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
import dev.backblast.internal.udp.ClientLoop;
import dev.backblast.internal.udp.ClientSocket;
import dev.backblast.internal.udp.ServerEndpoint;
import dev.backblast.internal.udp.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A match in real time over loopback UDP. The server has its own thread, and the bots run on the test's. */
final class UdpVenue implements Venue {
    private static final int SOCKET_BUFFER_BYTES = 1 << 20;
    private static final int MAX_WAITING = 1 << 16;

    private final SecureRandom entropy = new SecureRandom();
    private final Key key = Key.generate(entropy);
    private final ServerEndpoint endpoint;
    private final ServerCore core;
    private final ClientLoop loop;
    private final List<Node> nodes = new ArrayList<>();
    private final BlockingQueue<Runnable> arrivals = new ArrayBlockingQueue<>(MAX_WAITING);

    UdpVenue(ServerSettings settings, LoadedGame game, long seed) {
        try {
            endpoint = ServerEndpoint.bind(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Transport.AUTO, SOCKET_BUFFER_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        NetcodeServer.Settings connections = new NetcodeServer.Settings(
                Netcode.DEFAULT_PROTOCOL_ID, List.of(key), List.of(endpoint.localAddress()), settings.maxPlayers());
        core = new ServerCore(
                settings, game, connections, seed, entropy, UdpVenue::unixSeconds, endpoint.sink(), nowNanos());
        endpoint.start(core);
        loop = new ClientLoop(Transport.AUTO, "backblast-test-bots");
    }

    @Override
    public long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public void runUntil(long endNanos) {
        long nowNanos;
        do {
            for (Runnable arrival = arrivals.poll(); arrival != null; arrival = arrivals.poll()) {
                arrival.run();
            }
            nowNanos = nowNanos();
            long wakeNanos = endNanos;
            for (Node node : nodes) {
                if (node.nextWakeNanos() <= nowNanos) {
                    node.advance(nowNanos);
                }
                wakeNanos = Math.min(wakeNanos, node.nextWakeNanos());
            }
            LockSupport.parkNanos(wakeNanos - nowNanos());
        } while (nowNanos < endNanos);
    }

    @Override
    public <T> T onServer(Function<ServerCore, T> question) {
        try {
            return CompletableFuture.supplyAsync(() -> question.apply(core), endpoint.executor())
                    .orTimeout(Match.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void pauseServer(long nanos) {
        long endNanos = nowNanos() + nanos;
        endpoint.executor().execute(() -> {
            while (nowNanos() < endNanos) {
                LockSupport.parkNanos(endNanos - nowNanos());
            }
        });
    }

    @Override
    public ConnectToken token(UserData userData) {
        return ConnectToken.mint(
                key,
                Netcode.DEFAULT_PROTOCOL_ID,
                entropy.nextLong(),
                List.of(endpoint.localAddress()),
                userData,
                unixSeconds(),
                Duration.ofMinutes(5),
                Duration.ofSeconds(10),
                entropy);
    }

    @Override
    public Socket open() {
        return new UdpSocket();
    }

    @Override
    public void close() {
        loop.close();
        endpoint.close();
    }

    private static long unixSeconds() {
        return TimeUnit.MILLISECONDS.toSeconds(System.currentTimeMillis());
    }

    private final class UdpSocket implements Socket {
        private ClientSocket socket = bind();
        private @Nullable Node node;

        @Override
        public void attach(Node attached) {
            if (node == null) {
                nodes.add(attached);
            }
            node = attached;
        }

        @Override
        public void rebind() {
            ClientSocket old = socket;
            socket = bind();
            old.close();
        }

        @Override
        public void send(InetSocketAddress to, byte[] data, int length) {
            socket.send(to, data, length);
        }

        private ClientSocket bind() {
            try {
                return loop.open(endpoint.localAddress(), (from, data, length, nowNanos) -> {
                    Datagram copy = new Datagram(from, data, length);
                    arrivals.offer(() -> copy.deliverTo(Objects.requireNonNull(node), nowNanos));
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
