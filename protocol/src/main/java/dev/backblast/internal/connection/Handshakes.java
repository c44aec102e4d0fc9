package dev.backblast.internal.connection;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.sim.NotOnClients;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of connecting: a request earns a challenge, and the response to it earns a slot. The checks run
 * from the cheapest to the dearest, and each returns the reason for a drop, or null.
 */
@NotOnClients
final class Handshakes {
    /** Takes the connection that a handshake has earned. */
    interface Admission {
        /** How many free slots are kept for other clients than this. */
        int reservedAgainst(long clientId);

        /** Ends a connection whose client has come again. */
        void supersede(PeerSlot old, long nowNanos);

        void admit(PeerSlot connection, UserData userData, long nowNanos);
    }

    private record Pending(PrivateToken token, TokenHistory.Entry history) {}

    private static final int CHALLENGE_PLAIN_BYTES = 284;
    private static final byte[] NO_ASSOCIATED_DATA = {};
    private static final long LONGEST_WAIT_NANOS = 30 * Netcode.SECOND;

    /** Below the interval of an honest client's repeats, and all that a replayed request can draw from us. */
    private static final long ANSWER_INTERVAL_NANOS = 20 * Netcode.MILLISECOND;

    private final long protocolId;
    private final RandomGenerator entropy;
    private final LongSupplier unixSeconds;
    private final ConnectionTable connections;
    private final PacketWriter<SocketAddress> writer;
    private final NetcodeCounters counters;
    private final Admission admission;

    private final PacketCipher challengeCipher = new PacketCipher();
    private final byte[] challengeKey;
    private final TokenHistory history;
    private final Map<SocketAddress, Pending> pending = new HashMap<>();
    private final int maxPending;

    // Apart, so that a flood of one kind starves no other.
    private final TokenBucket requests = TokenBucket.forForgeries();
    private final TokenBucket responses = TokenBucket.forForgeries();
    private final TokenBucket answers = new TokenBucket(5000, 512);

    private List<Key> keys;
    private List<ServerAddress> publicAddresses = List.of();
    private boolean refusing;
    private long nextSequence;
    private long nextChallenge;

    Handshakes(
            NetcodeServer.Settings settings,
            RandomGenerator entropy,
            LongSupplier unixSeconds,
            ConnectionTable connections,
            PacketWriter<SocketAddress> writer,
            NetcodeCounters counters,
            Admission admission) {
        this.protocolId = settings.protocolId();
        this.entropy = entropy;
        this.unixSeconds = unixSeconds;
        this.connections = connections;
        this.writer = writer;
        this.counters = counters;
        this.admission = admission;
        keys = settings.keys();
        setPublicAddresses(settings.publicAddresses());
        challengeKey = Key.generate(entropy).bytes();
        nextSequence = Sequences.firstForHandshakes(entropy);
        history = new TokenHistory(Math.max(65_536, 16 * settings.maxClients()));
        maxPending = Math.max(4096, 2 * settings.maxClients());
    }

    void setKeys(List<Key> keys) {
        this.keys = List.copyOf(keys);
    }

    void setPublicAddresses(List<InetSocketAddress> addresses) {
        publicAddresses = addresses.stream().map(Addresses::inToken).toList();
    }

    void refuseNewClients() {
        refusing = true;
    }

    @Nullable
    DropReason request(SocketAddress from, ConnectionRequest request, long nowNanos) {
        if (!request.hasOurVersion() || request.protocolId() != protocolId) {
            return DropReason.WRONG_PROTOCOL;
        }
        long wallSeconds = unixSeconds.getAsLong();
        if (request.expiresUnixSeconds() <= wallSeconds) {
            return DropReason.TOKEN_EXPIRED;
        }
        TokenHistory.Entry seen = history.find(TokenHistory.Tag.of(request));
        if (seen != null && seen.hasConnected && connections.at(from) != null) {
            return DropReason.ALREADY_CONNECTED;
        }
        if (seen != null && (seen.hasConnected || !seen.firstSeenFrom.equals(from))) {
            return DropReason.TOKEN_REUSED;
        }
        if ((seen != null && nowNanos - seen.answeredNanos < ANSWER_INTERVAL_NANOS) || !requests.tryTake(nowNanos)) {
            return DropReason.RATE_LIMITED;
        }
        PrivateToken token = PrivateToken.open(request, keys);
        if (token == null) {
            return DropReason.TOKEN_INVALID;
        }
        if (Collections.disjoint(token.terms().servers(), publicAddresses)) {
            return DropReason.TOKEN_WRONG_SERVER;
        }
        if (isAnothers(from, token)) {
            return DropReason.ALREADY_CONNECTED;
        }
        if (!answers.tryTake(nowNanos)) {
            return DropReason.RATE_LIMITED;
        }
        if (seen == null) {
            seen = history.add(TokenHistory.Tag.of(request), from, request.expiresUnixSeconds(), wallSeconds, nowNanos);
        }
        return seen == null ? DropReason.TABLE_FULL : answer(from, new Pending(token, seen), nowNanos);
    }

    @Nullable
    DropReason response(SocketAddress from, PacketReader packet, long nowNanos) {
        Pending waiting = pending.get(from);
        if (waiting == null || waiting.history.hasConnected) {
            return connections.at(from) != null ? DropReason.STALE : DropReason.UNKNOWN_SENDER;
        }
        if (!responses.tryTake(nowNanos)) {
            return DropReason.RATE_LIMITED;
        }
        PrivateToken token = waiting.token;
        if (!packet.open(token.terms().upKey()) || !isOurChallenge(packet.copyOfBody(), token)) {
            return DropReason.FORGED;
        }
        if (isAnothers(from, token)) {
            return DropReason.ALREADY_CONNECTED;
        }
        if (isClosedTo(token)) {
            if (!answers.tryTake(nowNanos)) {
                return DropReason.RATE_LIMITED;
            }
            deny(from, token);
            return null;
        }
        PeerSlot old = connections.ofClient(token.clientId());
        if (old != null) {
            admission.supersede(old, nowNanos);
        }
        pending.remove(from);
        waiting.history.hasConnected = true;
        long secondsLeft = waiting.history.expiresUnixSeconds - unixSeconds.getAsLong();
        PeerSlot connection = new PeerSlot(
                connections.lowestFreeSlot(),
                token,
                from,
                Sequences.firstForConnection(secondsLeft, entropy),
                Sequences.announcesAddressChange(packet.sequence()),
                nowNanos);
        admission.admit(connection, token.userData(), nowNanos);
        return null;
    }

    void forgetExpired(long nowNanos) {
        history.forgetExpired(unixSeconds.getAsLong(), nowNanos);
        if (!pending.isEmpty()) {
            pending.values()
                    .removeIf(waiting -> nowNanos - waiting.history.answeredNanos
                            > Math.min(waiting.token.terms().timeoutNanos(), LONGEST_WAIT_NANOS));
        }
    }

    private @Nullable DropReason answer(SocketAddress to, Pending waiting, long nowNanos) {
        waiting.history.answeredNanos = nowNanos;
        if (isClosedTo(waiting.token)) {
            deny(to, waiting.token);
            return null;
        }
        if (pending.size() >= maxPending && !pending.containsKey(to)) {
            return DropReason.TABLE_FULL;
        }
        pending.put(to, waiting);
        byte[] body = challengeFor(waiting.token);
        writer.send(to, waiting.token.terms().downKey(), PacketType.CHALLENGE, nextSequence++, body, body.length);
        return null;
    }

    /** Whether an address is that of another client's connection. */
    private boolean isAnothers(SocketAddress from, PrivateToken token) {
        PeerSlot there = connections.at(from);
        return there != null && there.clientId != token.clientId();
    }

    /** A client that comes again takes the place of its old connection, so a full server lets it in. */
    private boolean isClosedTo(PrivateToken token) {
        boolean full = connections.size() + admission.reservedAgainst(token.clientId()) >= connections.capacity();
        return refusing || (full && connections.ofClient(token.clientId()) == null);
    }

    private void deny(SocketAddress to, PrivateToken token) {
        counters.add(Total.DENIALS, 1);
        writer.send(to, token.terms().downKey(), PacketType.DENIED, nextSequence++, 0);
    }

    /** The challenge's number, then the client id and user data under a key that only this run of the server has. */
    private byte[] challengeFor(PrivateToken token) {
        long number = nextChallenge++;
        byte[] body = ByteBuffer.allocate(PacketType.CHALLENGE.bodyBytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .putLong(token.clientId())
                .put(token.userData().toBytes())
                .array();
        challengeCipher.with(challengeKey, number).seal(NO_ASSOCIATED_DATA, body, Long.BYTES, CHALLENGE_PLAIN_BYTES);
        return body;
    }

    private boolean isOurChallenge(byte[] body, PrivateToken token) {
        ByteBuffer in = Netcode.littleEndian(body);
        return challengeCipher
                        .with(challengeKey, in.getLong())
                        .open(NO_ASSOCIATED_DATA, body, Long.BYTES, CHALLENGE_PLAIN_BYTES)
                && in.getLong() == token.clientId();
    }
}
