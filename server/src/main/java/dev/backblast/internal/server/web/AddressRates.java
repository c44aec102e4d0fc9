package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.TokenBucket;
import dev.backblast.internal.io.Addresses;
import java.net.InetSocketAddress;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * A rate for each address, within one for all. Addresses share a fixed number of buckets by lot, so no flood of them can
 * make it grow. One thread owns it.
 */
final class AddressRates {
    private static final int BUCKET_BITS = 10;

    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
    private final TokenBucket[] byAddress;
    private final TokenBucket inAll;

    AddressRates(int perSecond, int burst, TokenBucket inAll) {
        this.byAddress = Stream.generate(() -> new TokenBucket(perSecond, burst))
                .limit(1 << BUCKET_BITS)
                .toArray(TokenBucket[]::new);
        this.inAll = inAll;
    }

    /** For TLS handshakes, which are the dearest thing that a stranger can ask for. */
    static AddressRates ofHandshakes() {
        return new AddressRates(250, 250, new TokenBucket(500, 500));
    }

    boolean tryTake(InetSocketAddress from, long nowNanos) {
        long hash = Addresses.networkOf(from.getAddress()) * multiplier;
        TokenBucket own = byAddress[(int) (hash >>> (Long.SIZE - BUCKET_BITS))];
        return !inAll.isEmpty(nowNanos) && own.tryTake(nowNanos) && inAll.tryTake(nowNanos);
    }
}
