package dev.backblast.internal.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.udp.Addresses;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LimitsTest {
    @Property(tries = 100)
    void theReplayWindowAgreesWithASetAnywhereInTheUnsignedRange(
            @ForAll long seed, @ForAll @IntRange(max = 2) int place) {
        long base = new long[] {0, Long.MAX_VALUE - 2000, -4000}[place];
        SplittableRandom random = new SplittableRandom(seed);
        ReplayWindow window = new ReplayWindow();
        Set<Integer> seen = new HashSet<>();
        int newest = 0;
        for (int i = 0; i < 2000; i++) {
            int step = random.nextInt(200) == 0 ? random.nextInt(600) : random.nextInt(-300, 10);
            int offset = Math.max(0, Math.min(3999, newest + step));
            boolean fresh = offset > newest - ReplayWindow.SIZE && !seen.contains(offset);
            assertThat(window.isFresh(base + offset)).isEqualTo(fresh);
            if (fresh) {
                window.accept(base + offset);
                seen.add(offset);
                newest = Math.max(newest, offset);
                assertThat(window.lossFraction()).isBetween(0.0, 1.0);
            }
        }
    }

    @Property(tries = 30)
    void theAddressIndexAgreesWithAMap(@ForAll long seed) {
        TestNetwork net = new TestNetwork(seed, 1);
        PrivateToken token = new PrivateToken(1, net.token().terms(), UserData.NONE);
        // The first three have the same hash code.
        List<String> hosts = List.of("0.0.0.1", "[::1]", "[0:1::]", "127.0.0.1");
        AddressIndex index = new AddressIndex(1);
        Map<InetSocketAddress, Connection> model = new HashMap<>();
        List<Connection> added = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            InetSocketAddress address = Addresses.parse(hosts.get(net.random.nextInt(4)) + ":" + net.random.nextInt(4));
            assertThat(index.get(address)).isSameAs(model.get(address));
            if (added.isEmpty() || net.random.nextBoolean()) {
                Connection connection = new Connection(i, token, address, 0, false, 0);
                added.add(connection);
                index.put(connection);
                model.put(address, connection);
            } else {
                Connection gone = added.remove(net.random.nextInt(added.size()));
                index.remove(gone);
                model.remove(gone.address, gone);
            }
        }
    }

    @Property(tries = 50)
    void aBucketGivesItsBurstAndThenItsRateWhereverTheClockStarts(@ForAll long startNanos) {
        TokenBucket bucket = new TokenBucket(100, 10);
        int taken = 0;
        for (long millis = 0; millis <= 1000; millis++) {
            while (bucket.tryTake(startNanos + millis * Netcode.MILLISECOND)) {
                taken++;
            }
        }
        assertThat(taken).isEqualTo(110);
    }
}
