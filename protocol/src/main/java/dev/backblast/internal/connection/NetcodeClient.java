package dev.backblast.internal.connection;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.io.Outlet;
import dev.backblast.internal.io.ServerAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of one connection. One thread owns it: each frame it calls {@link #receive} for all that has
 * arrived, and then {@link #update}, so that a client that was itself suspended does not blame the server.
 */
public final class NetcodeClient {
    /** The first three are stages. The rest are ends, and final. */
    public enum State {
        REQUESTING,
        RESPONDING,
        CONNECTED,
        /** We asked. */
        DISCONNECTED,
        CLOSED_BY_SERVER,
        /** The server is full or draining. */
        DENIED,
        TOKEN_EXPIRED,
        REQUEST_TIMED_OUT,
        RESPONSE_TIMED_OUT,
        TIMED_OUT,
        /** We were not updated for so long that the server has given us up. */
        NEGLECTED;

        public boolean isConnecting() {
            return this == REQUESTING || this == RESPONDING;
        }

        public boolean hasEnded() {
            return !isConnecting() && this != CONNECTED;
        }
    }

    /** The game's side. It may call {@link #send} and {@link #disconnect}. */
    @FunctionalInterface
    public interface PayloadListener {
        /** The bytes are only valid during the call. */
        void payload(byte[] data, int offset, int length, long nowNanos);
    }

    private static final long CLAIM_INTERVAL_NANOS = 50 * Netcode.MILLISECOND;

    /** However many servers share a token's lifetime, each gets time for a slow round trip. */
    private static final long SHORTEST_TURN_NANOS = 500 * Netcode.MILLISECOND;

    /** A response that is unanswered for this long may have come from a new address, which needs a challenge of its own. */
    private static final long ASK_AGAIN_NANOS = Netcode.SECOND;

    private static final long LONGEST_RESEND_NANOS = 4 * Netcode.RESEND_NANOS;

    private final ConnectToken token;
    private final byte[] upKey;
    private final byte[] downKey;
    private final long timeoutNanos;
    private final PayloadListener listener;
    private final long startedNanos;
    private final NetcodeCounters counters = new NetcodeCounters();
    private final ReplayWindow window = new ReplayWindow();
    private final PacketReader packet;
    private final PacketWriter<ServerAddress> writer;

    private State state = State.REQUESTING;
    private int serverIndex;
    private ServerAddress serverAddress;
    private @Nullable ServerAddress deniedBy;
    private byte[] challenge = {};
    private int slot;
    private long nextSequence;
    private long sentNanos;
    private long heardNanos;
    private long updatedNanos;
    private long requestedNanos;
    private long patienceNanos;

    private long cookie;
    private boolean challenged;
    private long claimedNanos;

    /** Sends nothing until the first {@link #update}. The clients of one thread may share a cipher. */
    public NetcodeClient(
            ConnectToken token,
            PacketCipher cipher,
            Outlet<ServerAddress> sink,
            PayloadListener listener,
            long nowNanos) {
        this.token = token;
        this.listener = listener;
        upKey = token.terms().upKey();
        downKey = token.terms().downKey();
        timeoutNanos = token.terms().timeoutNanos();
        serverAddress = token.servers().get(0);
        startedNanos = nowNanos;
        updatedNanos = nowNanos;
        claimedNanos = nowNanos;

        packet = new PacketReader(token.protocolId(), cipher, counters);
        writer = new PacketWriter<>(token.protocolId(), cipher, sink, counters);
        enter(State.REQUESTING, nowNanos);
    }

    /** Takes a datagram, which it may overwrite. {@code from} is null unless the sender is one of the token's servers. */
    public void receive(@Nullable ServerAddress from, byte[] data, int length, long nowNanos) {
        DropReason drop = packet.parse(data, length);
        if (drop == null) {
            drop = check(from);
        }
        if (drop != null) {
            counters.drop(drop);
        } else if (state == State.CONNECTED) {
            whileConnected(data, nowNanos);
        } else {
            whileConnecting(nowNanos);
        }
    }

    /** Judges timeouts and sends what is due. */
    public void update(long nowNanos) {
        allowForPause(nowNanos);
        if (state.isConnecting() && nowNanos - startedNanos >= token.lifetimeNanos()) {
            giveUp(State.TOKEN_EXPIRED);
        } else if (!state.hasEnded() && nowNanos - heardNanos >= patienceNanos) {
            timeOut(nowNanos);
        }
        if (state == State.CONNECTED) {
            claimIfInDoubt(nowNanos);
        }
        if (!state.hasEnded() && nowNanos - sentNanos >= resendNanos(nowNanos)) {
            repeat(nowNanos);
        }
    }

    /** Sends 1 to {@link Netcode#MAX_SEND_PAYLOAD} bytes. Does nothing unless connected. */
    public void send(byte[] payload, int length, long nowNanos) {
        Netcode.requireSendable(length);
        if (state == State.CONNECTED) {
            sentNanos = nowNanos;
            writer.send(serverAddress, upKey, PacketType.PAYLOAD, nextSequence++, payload, length);
        }
    }

    /** Tells the server, which may already have given a slot to a client that is still responding. */
    public void disconnect(long nowNanos) {
        if (state == State.CONNECTED || state == State.RESPONDING) {
            for (int i = 0; i < Netcode.DISCONNECT_COPIES; i++) {
                writer.send(serverAddress, upKey, PacketType.DISCONNECT, nextSequence++, 0);
            }
        }
        if (!state.hasEnded()) {
            enter(State.DISCONNECTED, nowNanos);
        }
    }

    /** Drops any packet that has been overtaken by those received so far, since it may belong to an earlier world. */
    public void fence() {
        window.fence();
    }

    public State state() {
        return state;
    }

    /** Whether the server has been heard just now. */
    public boolean hears(long nowNanos) {
        return nowNanos - heardNanos < Netcode.PATH_DOUBT_NANOS;
    }

    /** The server in use, or the one to which the final state refers. */
    public ServerAddress serverAddress() {
        return serverAddress;
    }

    /** The token's servers, up to the last that was tried. */
    public List<ServerAddress> tried() {
        return token.servers().subList(0, serverIndex + 1);
    }

    /** The share of the server's last 256 packets that has not arrived. */
    public double lossFraction() {
        return window.lossFraction();
    }

    public NetcodeCounters counters() {
        return counters;
    }

    private @Nullable DropReason check(@Nullable ServerAddress from) {
        boolean expected = switch (packet.type()) {
            case PAYLOAD, PATH_CHALLENGE -> state == State.CONNECTED;
            case KEEP_ALIVE, DISCONNECT -> state == State.CONNECTED || state == State.RESPONDING;
            case CHALLENGE, DENIED -> state.isConnecting();
            case REQUEST, RESPONSE, PATH_CLAIM -> false;
        };
        if (!expected) {
            return DropReason.STALE;
        }
        // A server bound to a wildcard may answer from another of its addresses, so the key decides who is speaking.
        // Only the servers that were tried before, which hold the same key, must be told apart by address.
        if (serverIndex > 0 && from != null && !from.equals(serverAddress) && tried().contains(from)) {
            return DropReason.UNKNOWN_SENDER;
        }
        if (!window.isFresh(packet.sequence())) {
            return DropReason.REPLAYED;
        }
        return packet.open(downKey) ? null : DropReason.FORGED;
    }

    private void whileConnecting(long nowNanos) {
        if (packet.type() == PacketType.CHALLENGE) {
            challenge = packet.copyOfBody();
            // A client has no memory of earlier runs, so its sequences borrow the uniqueness of the server's.
            // A second server's numbers must not take us back over those used with the first.
            nextSequence = nextSequence == 0 ? Sequences.UPPER_HALF | packet.sequence() << 16 : nextSequence;
            if (state == State.REQUESTING) {
                enter(State.RESPONDING, nowNanos);
                repeat(nowNanos);
            }
        } else if (packet.type() == PacketType.KEEP_ALIVE) {
            window.accept(packet.sequence());
            slot = (int) packet.bodyAsLong();
            // Connected packets borrow the server's uniqueness too, in the lowest quarter of the range.
            nextSequence = packet.sequence() << 2 >>> 2;
            counters.add(Total.CONNECTS, 1);
            enter(State.CONNECTED, nowNanos);
        } else {
            deniedBy = serverAddress;
            tryNextServer(State.DENIED, nowNanos);
        }
    }

    private void whileConnected(byte[] data, long nowNanos) {
        window.accept(packet.sequence());
        if (packet.type() == PacketType.PATH_CHALLENGE) {
            // This is no sign that the game's packets get through, so it does not count as hearing from the server.
            challenged = true;
            cookie = packet.bodyAsLong() == 0 ? cookie : packet.bodyAsLong();
            return;
        }
        heardNanos = nowNanos;
        if (packet.type() == PacketType.PAYLOAD) {
            listener.payload(data, packet.bodyOffset(), packet.bodyLength(), nowNanos);
        } else if (packet.type() == PacketType.DISCONNECT) {
            state = State.CLOSED_BY_SERVER;
        }
    }

    /**
     * What was read just now may be as old as the pause, and a server that was asked nothing is not to blame for
     * silence.
     */
    private void allowForPause(long nowNanos) {
        long pauseNanos = nowNanos - updatedNanos;
        updatedNanos = nowNanos;
        if (state == State.CONNECTED && pauseNanos >= timeoutNanos) {
            state = State.NEGLECTED;
        } else if (state.isConnecting() && pauseNanos > Netcode.SECOND) {
            heardNanos += Math.min(pauseNanos - Netcode.SECOND, nowNanos - heardNanos);
        }
    }

    /** A handshake's packets are long, so their repeats thin out before they fill a slow uplink. */
    private long resendNanos(long nowNanos) {
        long thinnedNanos = state == State.CONNECTED ? 0 : Math.min(LONGEST_RESEND_NANOS, (nowNanos - heardNanos) / 4);
        return Math.max(Netcode.RESEND_NANOS, thinnedNanos);
    }

    private void claimIfInDoubt(long nowNanos) {
        if (challenged || (!hears(nowNanos) && nowNanos - claimedNanos >= CLAIM_INTERVAL_NANOS)) {
            challenged = false;
            claimedNanos = nowNanos;
            writer.sendClaim(serverAddress, upKey, nextSequence++, cookie, slot);
        }
    }

    /** Sends the packet that this state repeats. */
    private void repeat(long nowNanos) {
        sentNanos = nowNanos;
        if (state == State.REQUESTING) {
            writer.sendRequest(serverAddress, token.request());
        } else if (state == State.RESPONDING) {
            writer.send(serverAddress, upKey, PacketType.RESPONSE, nextSequence++, challenge, challenge.length);
            if (nowNanos - requestedNanos >= Math.max(ASK_AGAIN_NANOS, (nowNanos - heardNanos) / 3)) {
                requestedNanos = nowNanos;
                writer.sendRequest(serverAddress, token.request());
            }
        } else {
            writer.send(serverAddress, upKey, PacketType.KEEP_ALIVE, nextSequence++, 0);
        }
    }

    private void timeOut(long nowNanos) {
        counters.add(Total.TIMEOUTS, 1);
        if (state == State.CONNECTED) {
            state = State.TIMED_OUT;
        } else {
            tryNextServer(state == State.REQUESTING ? State.REQUEST_TIMED_OUT : State.RESPONSE_TIMED_OUT, nowNanos);
        }
    }

    private void tryNextServer(State failure, long nowNanos) {
        if (serverIndex + 1 < token.servers().size()) {
            serverAddress = token.servers().get(++serverIndex);
            enter(State.REQUESTING, nowNanos);
        } else {
            giveUp(failure);
        }
    }

    /** A denial says more than the silence of the addresses after it, which may well be those of the same host. */
    private void giveUp(State failure) {
        state = deniedBy == null ? failure : State.DENIED;
        serverAddress = deniedBy == null ? serverAddress : deniedBy;
    }

    /** Starts a stage, whose first packet is due at once. */
    private void enter(State next, long nowNanos) {
        state = next;
        heardNanos = nowNanos;
        requestedNanos = nowNanos;
        sentNanos = nowNanos - LONGEST_RESEND_NANOS;
        patienceNanos = next == State.REQUESTING ? Math.min(timeoutNanos, turnNanos(nowNanos)) : timeoutNanos;
    }

    /** This server's share of the token's remaining life, so that silent servers cannot use up that of the last. */
    private long turnNanos(long nowNanos) {
        int serversLeft = token.servers().size() - serverIndex;
        long lifeLeftNanos = token.lifetimeNanos() - (nowNanos - startedNanos);
        return serversLeft == 1 ? Long.MAX_VALUE : Math.max(SHORTEST_TURN_NANOS, lifeLeftNanos / serversLeft);
    }
}
