package dev.backblast.internal.connection;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.sim.NotOnClients;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of every connection. One thread owns it: each tick it calls {@link #receive} for all that has
 * arrived, and then {@link #tick}. Only tokens are judged by the wall clock; connections live by {@code nowNanos}.
 */
@NotOnClients
public final class NetcodeServer implements DatagramHandler {
    /**
     * What a server accepts.
     *
     * @param keys any of these opens a token
     * @param publicAddresses a token must name one of these
     */
    public record Settings(long protocolId, List<Key> keys, List<InetSocketAddress> publicAddresses, int maxClients) {
        public Settings {
            keys = List.copyOf(keys);
            publicAddresses = List.copyOf(publicAddresses);
        }
    }

    /** The game's side. It may send and {@link #disconnect} from any of these. */
    public interface Listener {
        void connected(int slot, long clientId, UserData userData, long nowNanos);

        /** The bytes are only valid during the call. */
        void payload(int slot, byte[] data, int offset, int length, long nowNanos);

        /** Called once for each connection, whoever ended it. The slot is already free. */
        void disconnected(int slot, boolean timedOut, long nowNanos);

        /** The connection is about to be ended, because its client has passed the challenge with a fresh token. */
        default void superseded(int slot, long nowNanos) {}

        /** The connection is about to be ended, because its client has been silent for too long. */
        default void timingOut(int slot, long nowNanos) {}

        /** Whether a client may connect, given room. One that may not is answered as a full server would answer it. */
        default boolean admits(long clientId, boolean isConnected, long nowNanos) {
            return true;
        }

        /** How many free slots are kept for other clients than this, who are expected back. */
        default int reservedAgainst(long clientId) {
            return 0;
        }
    }

    private final RandomGenerator entropy;
    private final Listener listener;
    private final NetcodeCounters counters = new NetcodeCounters();
    private final ConnectionTable connections;
    private final PacketReader packet;
    private final PacketWriter<SocketAddress> writer;
    private final Handshakes handshakes;
    /** For each slot, a time before which it needs no upkeep, so that a tick need not fetch every connection. */
    private final long[] upkeepNanos;

    private final TokenBucket forgedClaims = TokenBucket.forForgeries();
    private final TokenBucket sweeps = new TokenBucket(1, 1);
    private long longestTimeoutNanos;

    public NetcodeServer(
            Settings settings,
            RandomGenerator entropy,
            LongSupplier unixSeconds,
            DatagramSink sink,
            Listener listener) {
        this.entropy = entropy;
        this.listener = listener;
        PacketCipher cipher = new PacketCipher();
        connections = new ConnectionTable(settings.maxClients());
        upkeepNanos = new long[settings.maxClients()];
        packet = new PacketReader(settings.protocolId(), cipher, counters);
        writer = new PacketWriter<>(settings.protocolId(), cipher, sink, counters);
        handshakes = new Handshakes(settings, entropy, unixSeconds, connections, writer, counters, new Doorway());
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        DropReason drop = packet.parse(data, length);
        if (drop == null) {
            drop = switch (packet.type()) {
                case PAYLOAD, KEEP_ALIVE, DISCONNECT -> fromConnection(from, data, nowNanos);
                case REQUEST -> handshakes.request(from, new ConnectionRequest(data), nowNanos);
                case RESPONSE -> handshakes.response(from, packet, nowNanos);
                case PATH_CLAIM -> claim(from, nowNanos);
                case DENIED, CHALLENGE, PATH_CHALLENGE -> DropReason.MALFORMED;
            };
        }
        if (drop != null) {
            counters.drop(drop);
        }
    }

    /** Times out the silent, sends keep-alives, and forgets what has expired. */
    public void tick(long nowNanos) {
        for (int slot = 0, limit = connections.slotLimit(); slot < limit; slot++) {
            PeerSlot connection = connections.inSlot(slot);
            if (connection != null && nowNanos - upkeepNanos[slot] >= 0) {
                maintain(connection, nowNanos);
            }
        }
        if (sweeps.tryTake(nowNanos)) {
            handshakes.forgetExpired(nowNanos);
            longestTimeoutNanos = connections.longestTimeoutNanos();
        }
    }

    /** Where each packet is written and sealed. */
    public byte[] datagram() {
        return writer.datagram();
    }

    /** Says where in the {@link #datagram} to write a payload for a slot in use. Send it before any other call. */
    public int beginPayload(int slot, long nowNanos) {
        PeerSlot connection = Objects.requireNonNull(connections.inSlot(slot));
        if (!connection.confirmed) {
            keepAlive(connection, nowNanos);
        }
        return PacketWriter.bodyOffset(PacketType.PAYLOAD, connection.nextSequence);
    }

    /** Seals and sends 1 to {@link Netcode#MAX_SEND_PAYLOAD} bytes. */
    public void sendPayload(int slot, int length, long nowNanos) {
        Netcode.requireSendable(length);
        PeerSlot connection = Objects.requireNonNull(connections.inSlot(slot));
        connection.sentNanos = nowNanos;
        writer.sendInPlace(
                connection.address, connection.downKey, PacketType.PAYLOAD, connection.nextSequence++, length);
    }

    /** As {@link NetcodeClient#fence}, for a slot in use. */
    public void fence(int slot) {
        Objects.requireNonNull(connections.inSlot(slot)).window.fence();
    }

    /** Tells the client and frees its slot. Does nothing when the slot is free. */
    public void disconnect(int slot, long nowNanos) {
        PeerSlot connection = connections.inSlot(slot);
        if (connection == null) {
            return;
        }
        if (!connection.confirmed) {
            keepAlive(connection, nowNanos);
        }
        for (int i = 0; i < Netcode.DISCONNECT_COPIES; i++) {
            sendControl(connection, connection.address, PacketType.DISCONNECT, 0);
        }
        end(connection, false, nowNanos);
    }

    /** Changes the keys that open tokens. Connections have keys of their own, so nobody is dropped. */
    public void setKeys(List<Key> keys) {
        handshakes.setKeys(keys);
    }

    public void setPublicAddresses(List<InetSocketAddress> addresses) {
        handshakes.setPublicAddresses(addresses);
    }

    /** The longest silence that any client connected a second ago, or since, would sit out. */
    public long longestTimeoutNanos() {
        return longestTimeoutNanos;
    }

    public int connectedClients() {
        return connections.size();
    }

    /** The share of this client's last 256 packets that has not arrived; zero for a free slot. */
    public double lossFraction(int slot) {
        PeerSlot connection = connections.inSlot(slot);
        return connection == null ? 0 : connection.window.lossFraction();
    }

    public NetcodeCounters counters() {
        return counters;
    }

    private @Nullable DropReason fromConnection(SocketAddress from, byte[] data, long nowNanos) {
        PeerSlot connection = connections.at(from);
        if (connection == null) {
            return packet.type() == PacketType.DISCONNECT ? DropReason.STALE : DropReason.UNKNOWN_SENDER;
        }
        if (!connection.window.isFresh(packet.sequence())) {
            return DropReason.REPLAYED;
        }
        DropReason drop = authenticate(connection, connection.forgeries, nowNanos);
        if (drop != null) {
            return drop;
        }
        connection.heardNanos = nowNanos;
        connection.confirmed = true;
        if (packet.type() == PacketType.PAYLOAD) {
            listener.payload(connection.slot, data, packet.bodyOffset(), packet.bodyLength(), nowNanos);
        } else if (packet.type() == PacketType.DISCONNECT) {
            end(connection, false, nowNanos);
        }
        return null;
    }

    /**
     * Moves a connection once its client has echoed a cookie that was sent only to the new address. A claim counts only
     * if it is newer than every packet so far, so nothing late or replayed can start or finish a move.
     */
    private @Nullable DropReason claim(SocketAddress from, long nowNanos) {
        PeerSlot connection = connections.inSlot(packet.claimedSlot());
        if (connection == null || !connection.canMove) {
            return DropReason.UNKNOWN_SENDER;
        }
        if (!connection.window.isNewest(packet.sequence())) {
            return DropReason.REPLAYED;
        }
        DropReason drop = authenticate(connection, forgedClaims, nowNanos);
        if (drop != null) {
            return drop;
        }
        if (connections.at(from) == connection) {
            connection.heardNanos = nowNanos;
        } else if (from.equals(connection.claimedAddress) && packet.bodyAsLong() == connection.cookie) {
            move(connection, from, nowNanos);
        } else {
            if (!from.equals(connection.claimedAddress)) {
                connection.claimedAddress = from;
                connection.cookie = entropy.nextLong() | 1;
            }
            sendControl(connection, from, PacketType.PATH_CHALLENGE, connection.cookie);
        }
        return null;
    }

    private void move(PeerSlot connection, SocketAddress to, long nowNanos) {
        connections.move(connection, to);
        connection.claimedAddress = null;
        connection.heardNanos = nowNanos;
        counters.add(Total.MIGRATIONS, 1);
    }

    /** Opens the packet, and charges it to its client if it is authentic, or else to the forgers' budget. */
    private @Nullable DropReason authenticate(PeerSlot connection, TokenBucket forgeries, long nowNanos) {
        if (connection.packets.isEmpty(nowNanos) || forgeries.isEmpty(nowNanos)) {
            return DropReason.RATE_LIMITED;
        }
        if (!packet.open(connection.upKey)) {
            forgeries.tryTake(nowNanos);
            return DropReason.FORGED;
        }
        connection.packets.tryTake(nowNanos);
        connection.window.accept(packet.sequence());
        return null;
    }

    private void maintain(PeerSlot connection, long nowNanos) {
        long silenceNanos = nowNanos - connection.heardNanos;
        if (silenceNanos >= connection.timeoutNanos) {
            counters.add(Total.TIMEOUTS, 1);
            listener.timingOut(connection.slot, nowNanos);
            end(connection, true, nowNanos);
            return;
        }
        if (nowNanos - connection.sentNanos >= Netcode.RESEND_NANOS) {
            keepAlive(connection, nowNanos);
        }
        // The old path may still work downward, and then the client cannot tell that its address has changed.
        if (silenceNanos >= Netcode.PATH_DOUBT_NANOS
                && connection.canMove
                && nowNanos - connection.promptedNanos >= Netcode.RESEND_NANOS) {
            connection.promptedNanos = nowNanos;
            sendControl(connection, connection.address, PacketType.PATH_CHALLENGE, 0);
        }
        long untilSilent = Math.min(connection.timeoutNanos, Netcode.PATH_DOUBT_NANOS) - silenceNanos;
        upkeepNanos[connection.slot] =
                nowNanos + Math.min(untilSilent, connection.sentNanos + Netcode.RESEND_NANOS - nowNanos);
    }

    private void keepAlive(PeerSlot connection, long nowNanos) {
        connection.sentNanos = nowNanos;
        long slotAndCapacity = connection.slot | (long) connections.capacity() << 32;
        sendControl(connection, connection.address, PacketType.KEEP_ALIVE, slotAndCapacity);
    }

    private void sendControl(PeerSlot connection, SocketAddress to, PacketType type, long body) {
        writer.send(to, connection.downKey, type, connection.nextSequence++, body);
    }

    private void end(PeerSlot connection, boolean timedOut, long nowNanos) {
        connections.remove(connection);
        listener.disconnected(connection.slot, timedOut, nowNanos);
    }

    private final class Doorway implements Handshakes.Admission {
        @Override
        public boolean hasPlaceFor(long clientId, long nowNanos) {
            // A client that comes again takes the place of its old connection, so a full server lets it in.
            boolean isConnected = connections.ofClient(clientId) != null;
            return listener.admits(clientId, isConnected, nowNanos)
                    && (isConnected
                            || connections.size() + listener.reservedAgainst(clientId) < connections.capacity());
        }

        @Override
        public void move(PeerSlot connection, SocketAddress to, long nowNanos) {
            NetcodeServer.this.move(connection, to, nowNanos);
            keepAlive(connection, nowNanos);
        }

        @Override
        public void supersede(PeerSlot old, long nowNanos) {
            listener.superseded(old.slot, nowNanos);
            disconnect(old.slot, nowNanos);
        }

        @Override
        public void admit(PeerSlot connection, UserData userData, long nowNanos) {
            connections.add(connection);
            upkeepNanos[connection.slot] = nowNanos;
            longestTimeoutNanos = Math.max(longestTimeoutNanos, connection.timeoutNanos);
            counters.add(Total.CONNECTS, 1);
            keepAlive(connection, nowNanos);
            listener.connected(connection.slot, connection.clientId, userData, nowNanos);
        }
    }
}
