package dev.backblast.internal.connection;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A server's record of one connected client. */
final class Connection {
    final int slot;
    final long clientId;
    final Key upKey;
    final Key downKey;
    final long timeoutNanos;

    /** Whether the client speaks the address-change extension. */
    final boolean canMove;

    final ReplayWindow window = new ReplayWindow();

    /** Authentic packets. The burst lets the backlog of a long stall through. */
    final TokenBucket packets = new TokenBucket(600, 512);

    /** Packets with this client's address that were not its own. They never count against {@link #packets}. */
    final TokenBucket forgeries = TokenBucket.forForgeries();

    InetSocketAddress address;
    long nextSequence;
    long sentNanos;
    long heardNanos;

    /** Whether the client has shown that it knows it is connected. */
    boolean confirmed;

    /** The address that the client last claimed, and the secret that was sent there and nowhere else. */
    @Nullable
    InetSocketAddress claimedAddress;

    long cookie;
    long promptedNanos;

    Connection(int slot, PrivateToken token, InetSocketAddress address, long sequence, boolean canMove, long nowNanos) {
        this.slot = slot;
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
