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
import java.util.Objects;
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
        boolean hasPlaceFor(long clientId, long nowNanos);

        /** Takes a connection to the address of its client, which had left the old one before it heard that it was in. */
        void move(PeerSlot connection, SocketAddress to, long nowNanos);

        /** Ends a connection whose client has come again. */
        void supersede(PeerSlot old, long nowNanos);

        void admit(PeerSlot connection, UserData userData, long nowNanos);
    }

    private record Pending(PrivateToken token, TokenHistory.Entry history, TokenHistory.Caller caller) {}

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
        if (seen != null && seen.slot != TokenHistory.Entry.UNUSED && connections.at(from) != null) {
            return DropReason.ALREADY_CONNECTED;
        }
        TokenHistory.Caller caller = seen == null ? null : seen.at(from);
        if (seen != null && (isSpent(seen) || (caller == null && !mayHaveMoved(seen, nowNanos)))) {
            return DropReason.TOKEN_REUSED;
        }
        if ((caller != null && nowNanos - caller.answeredNanos < ANSWER_INTERVAL_NANOS)
                || !requests.tryTake(nowNanos)) {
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
        if (caller == null) {
            caller = new TokenHistory.Caller(from, nextChallenge++);
        }
        if (seen == null) {
            seen = history.add(
                    TokenHistory.Tag.of(request), caller, request.expiresUnixSeconds(), wallSeconds, nowNanos);
        } else if (seen.at(from) == null) {
            stopWaitingFor(seen.latest);
            seen.latest = caller;
        }
        return seen == null ? DropReason.TABLE_FULL : answer(from, new Pending(token, seen, caller), nowNanos);
    }

    @Nullable
    DropReason response(SocketAddress from, PacketReader packet, long nowNanos) {
        Pending waiting = pending.get(from);
        if (waiting == null || isSpent(waiting.history)) {
            return connections.at(from) != null ? DropReason.STALE : DropReason.UNKNOWN_SENDER;
        }
        if (!responses.tryTake(nowNanos)) {
            return DropReason.RATE_LIMITED;
        }
        PrivateToken token = waiting.token;
        if (!packet.open(token.terms().upKey()) || !isOurChallenge(packet.copyOfBody(), waiting)) {
            return DropReason.FORGED;
        }
        if (isAnothers(from, token)) {
            return DropReason.ALREADY_CONNECTED;
        }
        if (!admission.hasPlaceFor(token.clientId(), nowNanos)) {
            if (!answers.tryTake(nowNanos)) {
                return DropReason.RATE_LIMITED;
            }
            deny(from, token);
            return null;
        }
        stopWaitingFor(waiting.history.first);
        stopWaitingFor(waiting.history.latest);
        PeerSlot old = connections.ofClient(token.clientId());
        if (old != null && old.tokenRecord == waiting.history) {
            admission.move(old, from, nowNanos);
            return null;
        } else if (old != null) {
            admission.supersede(old, nowNanos);
        }
        waiting.history.slot = connections.lowestFreeSlot();
        long secondsLeft = waiting.history.expiresUnixSeconds - unixSeconds.getAsLong();
        PeerSlot connection = new PeerSlot(
                waiting.history.slot,
                token,
                waiting.history,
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
                    .removeIf(waiting -> nowNanos - waiting.caller.answeredNanos
                            > Math.min(waiting.token.terms().timeoutNanos(), LONGEST_WAIT_NANOS));
        }
    }

    private @Nullable DropReason answer(SocketAddress to, Pending waiting, long nowNanos) {
        waiting.caller.answeredNanos = nowNanos;
        if (!admission.hasPlaceFor(waiting.token.clientId(), nowNanos)) {
            deny(to, waiting.token);
            return null;
        }
        if (pending.size() >= maxPending && !pending.containsKey(to)) {
            return DropReason.TABLE_FULL;
        }
        pending.put(to, waiting);
        byte[] body = challengeFor(waiting);
        writer.send(to, waiting.token.terms().downKey(), PacketType.CHALLENGE, nextSequence++, body, body.length);
        return null;
    }

    /** Whether an address is that of another client's connection. */
    private boolean isAnothers(SocketAddress from, PrivateToken token) {
        PeerSlot there = connections.at(from);
        return there != null && there.clientId != token.clientId();
    }

    /** A token is spent by its connection, but not before its client has shown that it knows of that. */
    private boolean isSpent(TokenHistory.Entry token) {
        PeerSlot connection = connections.inSlot(token.slot);
        return token.slot != TokenHistory.Entry.UNUSED
                && (connection == null || connection.tokenRecord != token || connection.confirmed);
    }

    /** A client repeats its request, so one that is still at an address has been heard there lately. */
    private static boolean mayHaveMoved(TokenHistory.Entry token, long nowNanos) {
        return nowNanos - Objects.requireNonNullElse(token.latest, token.first).answeredNanos
                >= Netcode.PATH_DOUBT_NANOS;
    }

    private void stopWaitingFor(TokenHistory.@Nullable Caller caller) {
        if (caller != null) {
            pending.computeIfPresent(caller.address, (address, waiting) -> waiting.caller == caller ? null : waiting);
        }
    }

    private void deny(SocketAddress to, PrivateToken token) {
        counters.add(Total.DENIALS, 1);
        writer.send(to, token.terms().downKey(), PacketType.DENIED, nextSequence++, 0);
    }

    /** The challenge's number, then its caller's serial number, under a key that only this run of the server has. */
    private byte[] challengeFor(Pending waiting) {
        long number = nextChallenge++;
        byte[] body = ByteBuffer.allocate(PacketType.CHALLENGE.bodyBytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .putLong(waiting.caller.serial)
                .array();
        challengeCipher.with(challengeKey, number).seal(NO_ASSOCIATED_DATA, body, Long.BYTES, CHALLENGE_PLAIN_BYTES);
        return body;
    }

    private boolean isOurChallenge(byte[] body, Pending waiting) {
        ByteBuffer in = Netcode.littleEndian(body);
        return challengeCipher
                        .with(challengeKey, in.getLong())
                        .open(NO_ASSOCIATED_DATA, body, Long.BYTES, CHALLENGE_PLAIN_BYTES)
                && in.getLong() == waiting.caller.serial;
    }
}
