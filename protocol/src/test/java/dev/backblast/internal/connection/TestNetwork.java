package dev.backblast.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.io.Addresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A server that echoes payloads, and its clients, on a network in virtual time. It keeps a tape of all datagrams. */
final class TestNetwork implements NetcodeServer.Listener {
    static final InetSocketAddress SERVER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 40_000);
    static final long PROTOCOL_ID = 7;
    static final long TICK_NANOS = 10_000_000;
    static final long EPOCH_SECONDS = 1_800_000_000;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Datagram(InetSocketAddress from, InetSocketAddress to, byte[] bytes, long dueNanos) {
        PacketType type() {
            return PacketType.of(bytes[0] & 15);
        }

        long sequence() {
            return Netcode.littleEndian(Arrays.copyOf(Arrays.copyOfRange(bytes, 1, 1 + (bytes[0] >> 4 & 15)), 8))
                    .getLong();
        }
    }

    /** A client that sends a payload every tick. A NAT is modelled by changing its addresses. */
    final class Player {
        final NetcodeClient client;
        InetSocketAddress sendsFrom;
        final Set<InetSocketAddress> hearsAt = new HashSet<>();
        boolean suspended;
        boolean quiet;
        int echoes;

        private Player(ConnectToken token, InetSocketAddress address) {
            moveTo(address);
            client = new NetcodeClient(
                    token,
                    new PacketCipher(),
                    (to, data, length) -> post(sendsFrom, Addresses.of(to), data, length),
                    (data, offset, length, now) -> echoes++,
                    nowNanos);
        }

        void moveTo(InetSocketAddress address) {
            sendsFrom = address;
            hearsAt.clear();
            hearsAt.add(address);
        }

        NetcodeClient.State state() {
            return client.state();
        }
    }

    final SplittableRandom random;
    final Key key;
    final List<Datagram> tape = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    final List<Player> players = new ArrayList<>();

    NetcodeServer server;
    InetSocketAddress serverSendsFrom = SERVER;
    Predicate<Datagram> loses = datagram -> false;
    IntConsumer onConnected = slot -> {};
    long delayNanos;
    long wallStepSeconds;
    int payloads;
    boolean draining;

    /** Like {@link System#nanoTime}, it starts anywhere: here, just before it wraps. */
    long nowNanos = Long.MAX_VALUE - 30 * TICK_NANOS;

    private final long startNanos = nowNanos;
    private final int maxClients;
    private List<Datagram> inFlight = new ArrayList<>();
    private long nextClientId = 1;

    TestNetwork(long seed, int maxClients) {
        this.maxClients = maxClients;
        random = new SplittableRandom(seed);
        key = Key.generate(random);
        restartServer();
    }

    static InetSocketAddress address(int host, int port) {
        return new InetSocketAddress("127.0.1." + host, port);
    }

    void restartServer() {
        server = new NetcodeServer(
                new NetcodeServer.Settings(PROTOCOL_ID, List.of(key), List.of(SERVER), maxClients),
                random,
                this::unixSeconds,
                (to, data, length) -> post(serverSendsFrom, (InetSocketAddress) to, data, length),
                this);
    }

    long unixSeconds() {
        return EPOCH_SECONDS + wallStepSeconds + (nowNanos - startNanos) / Netcode.SECOND;
    }

    ConnectToken token() {
        return token(key, PROTOCOL_ID, nextClientId++, Duration.ofMinutes(5), SERVER);
    }

    ConnectToken token(Key under, long protocolId, long clientId, Duration expires, InetSocketAddress... servers) {
        return TokenMint.mint(
                under,
                protocolId,
                clientId,
                List.of(servers),
                new UserData("lobby", "p" + clientId),
                unixSeconds(),
                expires,
                Duration.ofSeconds(5),
                random);
    }

    Player add(ConnectToken token, InetSocketAddress address) {
        Player player = new Player(token, address);
        players.add(player);
        return player;
    }

    Player add(ConnectToken token) {
        return add(token, address(1, 1000 + players.size()));
    }

    Player connect(ConnectToken token) {
        Player player = add(token);
        runUntilEchoed(player);
        return player;
    }

    Player connect() {
        return connect(token());
    }

    /** Returns how many milliseconds passed until the player's next echo. */
    long runUntilEchoed(Player player) {
        int before = player.echoes;
        long millis = 0;
        for (; player.echoes == before; millis += 10) {
            assertThat(millis).as("no echo; the client is %s", player.state()).isLessThan(20_000);
            run(10);
        }
        return millis;
    }

    void run(long millis) {
        for (long left = millis * Netcode.MILLISECOND; left > 0; left -= TICK_NANOS) {
            nowNanos += TICK_NANOS;
            List<Datagram> waiting = inFlight;
            inFlight = new ArrayList<>();
            waiting.forEach(this::deliver);
            server.tick(nowNanos);
            players.stream().filter(player -> !player.suspended).forEach(this::play);
        }
    }

    /** Hands the server a datagram at once. */
    void inject(InetSocketAddress from, byte[] bytes) {
        server.receive(from, bytes.clone(), bytes.length, nowNanos);
    }

    long dropped(DropReason reason) {
        return server.counters().dropped(reason);
    }

    List<Datagram> taped(PacketType type) {
        return tape.stream().filter(datagram -> datagram.type() == type).toList();
    }

    List<Datagram> sentTo(InetSocketAddress to) {
        return tape.stream().filter(datagram -> datagram.to().equals(to)).toList();
    }

    /** Seals packets of any kind and injects them, as a client that we did not write might. */
    PacketWriter<InetSocketAddress> writerAt(InetSocketAddress from) {
        return new PacketWriter<>(
                PROTOCOL_ID,
                new PacketCipher(),
                (to, data, length) -> inject(from, Arrays.copyOf(data, length)),
                new NetcodeCounters());
    }

    @Override
    public void connected(int slot, long clientId, UserData userData, long now) {
        events.add("+" + slot + " " + userData.room() + "/" + userData.name());
        onConnected.accept(slot);
    }

    @Override
    public boolean admits(long clientId, boolean isConnected, long now) {
        return !draining;
    }

    @Override
    public void payload(int slot, byte[] data, int offset, int length, long now) {
        payloads++;
        int echoed = Math.min(length, Netcode.MAX_SEND_PAYLOAD);
        sendDown(slot, Arrays.copyOfRange(data, offset, offset + echoed), now);
    }

    @Override
    public void disconnected(int slot, boolean timedOut, long nowNanos) {
        events.add("-" + slot + (timedOut ? " timed out" : ""));
    }

    private void play(Player player) {
        if (!player.quiet) {
            player.client.send(new byte[] {1, 2, 3}, 3, nowNanos);
        }
        player.client.update(nowNanos);
    }

    private void post(InetSocketAddress from, InetSocketAddress to, byte[] data, int length) {
        Datagram datagram = new Datagram(from, to, Arrays.copyOf(data, length), nowNanos + delayNanos);
        tape.add(datagram);
        if (!loses.test(datagram)) {
            inFlight.add(datagram);
        }
    }

    private void deliver(Datagram datagram) {
        if (datagram.dueNanos() - nowNanos > 0) {
            inFlight.add(datagram);
        } else if (datagram.to().equals(SERVER)) {
            inject(datagram.from(), datagram.bytes());
        } else {
            players.stream()
                    .filter(player -> player.hearsAt.contains(datagram.to()))
                    .forEach(player -> {
                        if (player.suspended) {
                            inFlight.add(datagram);
                        } else {
                            player.client.receive(
                                    Addresses.inToken(datagram.from()),
                                    datagram.bytes().clone(),
                                    datagram.bytes().length,
                                    nowNanos);
                        }
                    });
        }
    }

    void sendDown(int slot, byte[] payload, long now) {
        System.arraycopy(payload, 0, server.datagram(), server.beginPayload(slot, now), payload.length);
        server.sendPayload(slot, payload.length, now);
    }
}
