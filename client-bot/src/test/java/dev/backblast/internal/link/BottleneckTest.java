package dev.backblast.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BottleneckTest {
    private static final InetSocketAddress PEER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    private static final long MS = 1_000_000;
    /** With its headers, 1,000 bytes: 100 ms at 80 kbit. */
    private static final byte[] PACKET = new byte[972];

    @ParameterizedTest
    @ValueSource(strings = {"80kbit", "0.08MBit", "80 KBIT"})
    void aPacketWaitsItsTurnTakesItsTimeAndThenHasTheDelay(String rate) {
        Link link = link("delay=5ms,rate=" + rate);
        send(link, 3, 0);
        assertThat(link.queueDelayNanos(50 * MS)).isEqualTo(250 * MS);
        send(link, 1, 1000);
        assertThat(arrivalsMillis(link)).containsExactly(105L, 205L, 305L, 1105L);
    }

    @ParameterizedTest
    @CsvSource({
        "rate=80kbit,65",
        "'rate=80kbit,queue=3000',3",
        "'rate=80kbit,queue=0.1m',104",
        "'rate=80kbit,queue=1',1"
    })
    void aFullQueueDropsWhatComesUntilItHasRoom(String spec, int fits) {
        Link link = link(spec);
        send(link, 200, 0);
        send(link, 200, 100);
        assertThat(arrivalsMillis(link)).hasSize(fits + 1);
    }

    @Test
    void aPacketThatIsLostHasStillUsedTheBottleneck() {
        Link link = link("rate=80kbit,loss=100%");
        send(link, 3, 0);
        assertThat(link.queueDelayNanos(0)).isEqualTo(300 * MS);
    }

    @Test
    void aStallBlocksTheBottleneckAndTheQueueThenDrainsAtTheRate() {
        Link link = link("rate=80kbit,stall=1500ms@1s");
        send(link, 1, 950);
        send(link, 2, 1200);
        assertThat(arrivalsMillis(link)).containsExactly(2550L, 2650L, 2750L);
        assertThat(link("rate=80kbit,stall=1500ms@1s").queueDelayNanos(1200 * MS))
                .isEqualTo(1300 * MS);
    }

    @Test
    void repeatedStallsTakeTheirShareOfTheRate() {
        Link link = link("rate=80kbit,queue=1m,stall=20ms/100ms");
        send(link, 1000, 0);
        assertThat(link.queueDelayNanos(0) / MS).isBetween(124_000L, 126_000L);
    }

    @Test
    void theBacklogSurvivesAChange() {
        Link link = link("rate=80kbit");
        send(link, 2, 0);
        link.change(LinkSpec.parse("rate=40kbit,queue=3000"));
        send(link, 2, 0);
        link.change(LinkSpec.NONE);
        assertThat(link.queueDelayNanos(0)).isEqualTo(400 * MS);
        send(link, 1, 0);
        assertThat(arrivalsMillis(link)).containsExactly(100L, 200L, 400L, 400L);
    }

    @Test
    void packetsShareAndSpanMahimahisSlotsAndTheTraceLoops(@TempDir Path folder) throws IOException {
        Link link = link("queue=9000,trace=" + Files.writeString(folder.resolve("up"), "100\n"));
        send(link, 20, 0);
        List<Long> arrivals = arrivalsMillis(link);

        assertThat(arrivals.stream().map(millis -> millis - arrivals.get(0)))
                .containsExactly(0L, 100L, 100L, 200L, 300L, 300L, 400L, 500L, 500L);
    }

    @Test
    void slotsThatPassUnusedOrInAStallAreWasted(@TempDir Path folder) throws IOException {
        Link link = link("stall=1s@2s,trace=" + Files.writeString(folder.resolve("up"), "0\n50\n50\n100\n"));
        send(link, 1, 0);
        send(link, 12, 1000);
        send(link, 12, 2000);
        List<Long> arrivals = arrivalsMillis(link);

        assertThat(arrivals.subList(1, 13)).allMatch(millis -> millis >= 1000 && millis < 1200);
        assertThat(arrivals.get(12) - arrivals.get(1)).isEqualTo(150);
        assertThat(arrivals.subList(13, 25))
                .isEqualTo(arrivals.subList(1, 13).stream()
                        .map(millis -> millis + 2000)
                        .toList());
    }

    @Test
    void aLinkHasOneBottleneck(@TempDir Path folder) throws IOException {
        Path slots = Files.writeString(folder.resolve("up"), "1\n");
        assertThatThrownBy(() -> link("rate=1mbit,trace=" + slots)).hasMessageContaining("'rate' cannot go with");
    }

    private static Link link(String spec) {
        Link link = new Link(LinkSpec.parse(spec), 1);
        link.startRun(0);
        return link;
    }

    private static void send(Link link, int packets, long atMillis) {
        for (int i = 0; i < packets; i++) {
            link.send(PEER, PACKET, PACKET.length, atMillis * MS);
        }
    }

    private static List<Long> arrivalsMillis(Link link) {
        List<Long> arrivals = new ArrayList<>();
        while (link.nextDueNanos() != Long.MAX_VALUE) {
            link.deliver(link.nextDueNanos(), (from, data, length, now) -> arrivals.add(now / MS));
        }
        return arrivals;
    }
}
