package dev.backblast.internal.connection;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A server's record of one connected client. */
final class PeerSlot {
    final int slot;
    final long clientId;
    final TokenHistory.Entry tokenRecord;
    final byte[] upKey;
    final byte[] downKey;
    final long timeoutNanos;

    /** Whether the client speaks the address-change extension. */
    final boolean canMove;

    final ReplayWindow window = new ReplayWindow();

    /** Authentic packets. The burst lets the backlog of a long stall through. */
    final TokenBucket packets = new TokenBucket(600, 512);

    /** Packets with this client's address that were not its own. They never count against {@link #packets}. */
    final TokenBucket forgeries = TokenBucket.forForgeries();

    SocketAddress address;
    long nextSequence;
    long sentNanos;
    long heardNanos;

    /** Whether the client has shown that it knows it is connected. */
    boolean confirmed;

    /** The address that the client last claimed, and the secret that was sent there and nowhere else. */
    @Nullable
    SocketAddress claimedAddress;

    long cookie;
    long promptedNanos;

    PeerSlot(
            int slot,
            PrivateToken token,
            TokenHistory.Entry tokenRecord,
            SocketAddress address,
            long sequence,
            boolean canMove,
            long nowNanos) {
        this.slot = slot;
        this.tokenRecord = tokenRecord;
        this.clientId = token.clientId();
        this.upKey = token.terms().upKey();
        this.downKey = token.terms().downKey();
        this.timeoutNanos = token.terms().timeoutNanos();
        this.canMove = canMove;
        this.address = address;
        this.nextSequence = sequence;
        this.heardNanos = nowNanos;
        this.promptedNanos = nowNanos;
    }
}
