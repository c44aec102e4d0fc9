package dev.backblast.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InboxTest {
    private static final InetSocketAddress SERVER = Addresses.parse("127.0.0.1:40000");
    private static final InetSocketAddress STRANGER = Addresses.parse("127.0.0.1:50000");
    private static final byte[] BYTES = new byte[1000];

    private final Inbox inbox = new Inbox(List.of(SERVER));
    private final List<Integer> lengths = new ArrayList<>();

    @Test
    void junkPushesOutNothingThatTheServerSent() {
        inbox.receive(SERVER, BYTES, 100, 0);
        for (int i = 0; i < 1000; i++) {
            inbox.receive(SERVER, BYTES, 0, 0);
            inbox.receive(STRANGER, BYTES, 50, 0);
        }
        inbox.deliverTo((from, data, length, now) -> lengths.add(length), 0);
        assertThat(lengths).startsWith(100).contains(0, 50).hasSize(1 + Inbox.MAX_WAITING);
    }

    @Test
    void aGameThatStoppedUpdatingGetsTheNewest() {
        for (int length = 1; length <= 1000; length++) {
            inbox.receive(SERVER, BYTES, length, 0);
        }
        inbox.deliverTo((from, data, length, now) -> lengths.add(length), 0);
        assertThat(lengths).hasSize(Inbox.MAX_WAITING).isSorted().endsWith(1000);
    }

    @Test
    void whatArrivesDuringADeliveryWaitsForTheNext() {
        inbox.receive(STRANGER, BYTES, 1, 0);
        inbox.deliverTo(
                (from, data, length, now) -> {
                    lengths.add(length);
                    if (length < 10) {
                        inbox.receive(STRANGER, BYTES, length + 1, 0);
                    }
                },
                0);
        assertThat(lengths).containsExactly(1);
    }
}
