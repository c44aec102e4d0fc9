package dev.backblast.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.io.Addresses;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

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

    @Test
    void aConnectionThatLostItsAddressToAnotherCannotTakeItAway() {
        ConnectionTerms terms = new TestNetwork(1, 1).token().terms();
        InetSocketAddress address = Addresses.parse("127.0.0.1:1");
        PeerSlot first = new PeerSlot(0, new PrivateToken(1, terms, UserData.NONE), null, address, 0, true, 0);
        PeerSlot second = new PeerSlot(
                1, new PrivateToken(2, terms, UserData.NONE), null, Addresses.parse("[::1]:1"), 0, true, 0);
        ConnectionTable table = new ConnectionTable(2);
        table.add(first);
        table.add(second);

        table.move(second, address);
        table.remove(first);

        assertThat(table.at(address)).isSameAs(second);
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
