package dev.backblast.token;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.io.Library;
import dev.backblast.internal.sim.NotOnClients;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.random.RandomGenerator;

/**
 * Issues connect tokens for the servers that share one key. It is immutable, and any thread may use it.
 *
 * <pre>{@code
 * TokenIssuer issuer = TokenIssuer.withKey(hexKey);
 * byte[] token = issuer.token().server("203.0.113.10:40000").clientId(7).room("finals").name("Ada").issue();
 * }</pre>
 */
@NotOnClients
public final class TokenIssuer {
    final Key key;
    final long protocolId;
    final InstantSource clock;
    final RandomGenerator entropy;

    private TokenIssuer(Key key, long protocolId, InstantSource clock, RandomGenerator entropy) {
        this.key = key;
        this.protocolId = protocolId;
        this.clock = clock;
        this.entropy = entropy;
    }

    /**
     * An issuer with a server's key.
     *
     * @param hexKey 64 hex digits, as in the file that {@code keygen} writes
     * @throws IllegalArgumentException if it is not
     * @throws IllegalStateException if the class path's Bouncy Castle is too old
     */
    public static TokenIssuer withKey(String hexKey) {
        Library.BOUNCY_CASTLE.require();
        return new TokenIssuer(
                Key.parseHex(hexKey), Netcode.DEFAULT_PROTOCOL_ID, InstantSource.system(), new SecureRandom());
    }

    /** A fresh key, as {@code keygen} prints one. */
    public static String newKey() {
        return Key.generate(new SecureRandom()).toHex();
    }

    /** This issuer, for servers that were given a {@code --protocol-id}. */
    public TokenIssuer withProtocolId(long id) {
        return new TokenIssuer(key, id, clock, entropy);
    }

    /** This issuer, for a simulation. A token holds its connection's keys, so those from a seed protect nothing. */
    public TokenIssuer simulated(InstantSource virtualClock, RandomGenerator seeded) {
        return new TokenIssuer(key, protocolId, virtualClock, seeded);
    }

    /** Starts one token. */
    public TokenBuilder token() {
        return new TokenBuilder(this);
    }
}
