package dev.backblast.internal.fuzz;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.NetcodeClient;
import dev.backblast.internal.connection.NetcodeServer;
import dev.backblast.internal.connection.PacketCipher;
import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Node;
import dev.backblast.internal.harness.VirtualNetwork;
import dev.backblast.internal.io.Addresses;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Sits between a bot and a server with the keys of both, and passes every payload through a tamperer. To one side it is
 * a malicious player with a valid token, and to the other a malicious server.
 */
final class Relay implements Node, NetcodeServer.Listener {
    /** Turns one payload into any number of others. */
    interface Tamperer {
        Tamperer HONEST = List::of;

        List<byte[]> apply(byte[] payload);
    }

    private static final long POLL_NANOS = 10_000_000;

    private final InetSocketAddress serverAddress;
    private final NetcodeServer towardBot;
    private final NetcodeClient towardServer;
    private final Tamperer upward;
    private final ConnectToken tokenForBot;
    private final ArrayDeque<byte[]> toBot = new ArrayDeque<>();
    private long wakeNanos;

    Relay(VirtualNetwork.VirtualPort port, ConnectToken serverToken, Tamperer upward, Tamperer downward) {
        this.upward = upward;
        serverAddress = Addresses.of(serverToken.servers().get(0));
        List<InetSocketAddress> here = List.of(port.address());
        SplittableRandom entropy = new SplittableRandom(1);
        Duration minute = Duration.ofMinutes(1);
        tokenForBot = TokenMint.mint(Key.DEVELOPMENT, 1, 1, here, UserData.NONE, 0, minute, minute, entropy);
        towardBot = new NetcodeServer(
                new NetcodeServer.Settings(1, List.of(Key.DEVELOPMENT), here, 1), entropy, () -> 0, port, this);
        towardServer = new NetcodeClient(
                serverToken,
                new PacketCipher(),
                (to, data, length) -> port.send(serverAddress, data, length),
                (data, offset, length, now) ->
                        toBot.addAll(downward.apply(Arrays.copyOfRange(data, offset, offset + length))),
                0);
        port.attach(this);
    }

    ConnectToken tokenForBot() {
        return tokenForBot;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        if (from.equals(serverAddress)) {
            towardServer.receive(towardServer.serverAddress(), data, length, nowNanos);
        } else {
            towardBot.receive(from, data, length, nowNanos);
        }
    }

    @Override
    public long nextWakeNanos() {
        return wakeNanos;
    }

    @Override
    public void advance(long nowNanos) {
        wakeNanos = nowNanos + POLL_NANOS;
        for (byte[] payload = toBot.poll(); payload != null; payload = toBot.poll()) {
            if (towardBot.connectedClients() > 0) {
                System.arraycopy(payload, 0, towardBot.datagram(), towardBot.beginPayload(0, nowNanos), payload.length);
                towardBot.sendPayload(0, payload.length, nowNanos);
            }
        }
        towardBot.tick(nowNanos);
        towardServer.update(nowNanos);
    }

    @Override
    public void connected(int slot, long clientId, UserData userData, long nowNanos) {}

    @Override
    public void payload(int slot, byte[] data, int offset, int length, long nowNanos) {
        for (byte[] payload : upward.apply(Arrays.copyOfRange(data, offset, offset + length))) {
            towardServer.send(payload, payload.length, nowNanos);
        }
    }

    @Override
    public void disconnected(int slot, boolean timedOut, long nowNanos) {}
}
