package dev.backblast.internal.connection;

import dev.backblast.internal.sim.NotOnClients;
import java.util.random.RandomGenerator;

/**
 * Where a server's sequence numbers start. They are nonces, and a token fixes the keys, so none may come twice for one token: not
 * between the handshake and the connection, and not on a restarted server that has forgotten the token.
 *
 * <p>Handshake packets use the upper half of the range, and connected packets the lower.
 */
@NotOnClients
final class Sequences {
    static final long UPPER_HALF = 1L << 63;

    private static final int COUNTDOWN_SECONDS = 4096;
    private static final int PER_SECOND = 2048;

    private Sequences() {}

    /** For a server's challenge and denied packets: random for each run, with room to count up. */
    static long firstForHandshakes(RandomGenerator entropy) {
        return UPPER_HALF | entropy.nextLong() >>> 2;
    }

    /**
     * For a server's packets on a new connection. A random start would cost eight bytes in every packet. This one rises
     * as the token ages, faster than any connection sends, so a later connection starts beyond the end of an earlier
     * one, and three bytes hold it. Only a token with over an hour to live needs the long, random start.
     */
    static long firstForConnection(long tokenSecondsLeft, RandomGenerator entropy) {
        if (tokenSecondsLeft > COUNTDOWN_SECONDS) {
            return 1L << 54 | entropy.nextLong() >>> 10;
        }
        return (COUNTDOWN_SECONDS - tokenSecondsLeft) * PER_SECOND + entropy.nextInt(PER_SECOND / 2);
    }

    /** A standard client counts its responses from zero, so one in the upper half announces the extension. */
    static boolean announcesAddressChange(long responseSequence) {
        return (responseSequence & UPPER_HALF) != 0;
    }
}
