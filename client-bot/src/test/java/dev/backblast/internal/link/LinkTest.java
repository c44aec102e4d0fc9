package dev.backblast.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTest {
    private static final InetSocketAddress PEER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    private static final long MS = 1_000_000;

    private record Arrival(int number, long atMillis, long delayMillis) {}

    @Test
    void aCleanLinkDeliversACopyAtOnce() {
        Link link = new Link(LinkSpec.NONE, 1);
        byte[] data = {1, 2, 3};
        link.send(PEER, data, 2, -5);
        data[0] = 9;
        List<byte[]> received = new ArrayList<>();
        link.deliver(-5, (from, bytes, length, now) -> received.add(Arrays.copyOf(bytes, length)));

        assertThat(received).containsExactly(new byte[] {1, 2});
        assertThat(link.nextDueNanos()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aDatagramLargerThanTheMtuWithItsHeadersIsDroppedAndTakesNoTimeAtTheBottleneck() {
        Link link = new Link(LinkSpec.parse("mtu=1000,rate=80kbit"), 1);
        link.send(PEER, new byte[1500], 973, 0);
        link.send(PEER, new byte[1500], 972, 0);
        List<Integer> lengths = new ArrayList<>();
        link.deliver(100 * MS, (from, bytes, length, now) -> lengths.add(length));

        assertThat(lengths).containsExactly(972);
        assertThat(link.nextDueNanos()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void jitterSpreadsTheDelayAndKeepsTheOrder() {
        List<Arrival> sparse = run("delay=45ms,jitter=20ms", 2000, 50);
        assertThat(sparse)
                .allSatisfy(arrival -> assertThat(arrival.delayMillis()).isBetween(45L, 65L));
        assertThat(sparse.stream().mapToLong(Arrival::delayMillis).average().orElseThrow())
                .isCloseTo(54.5, within(0.5));
        assertThat(run("jitter=150ms", 2000, 1))
                .extracting(Arrival::number)
                .isSorted()
                .hasSize(2000);
    }

    @ParameterizedTest
    @CsvSource({"4,1,16", "4,2,16", "10,2,100", "10,2,250", "20,30,16", "80,2,16", "100,2,16"})
    void theShareLostIsTheStatedOneWhateverTheBurstAndPacketRate(int percent, int burst, int gapMillis) {
        int arrived =
                run("loss=" + percent + "%,burst=" + burst, 200_000, gapMillis).size();
        assertThat(100 - arrived / 2000.0).isCloseTo(percent, within(percent * 0.05));
    }

    @Test
    void lossesComeInRunsOfTheStatedMeanLengthThatEndAfter200Milliseconds() {
        assertThat(lossRuns(run("loss=10%,burst=3", 100_000, 1)).average().orElseThrow())
                .isCloseTo(3, within(0.15));
        assertThat(lossRuns(run("loss=10%,burst=50", 100_000, 20)).max()).hasValue(10);
    }

    @Test
    void aStallHoldsPacketsAndDeliversThemTogether() {
        List<Arrival> arrivals = run("delay=40ms,stall=200ms/2s", 40_000, 10);
        List<Long> releases = arrivals.stream()
                .filter(arrival -> arrival.delayMillis() > 40)
                .map(Arrival::atMillis)
                .distinct()
                .toList();

        assertThat(arrivals).hasSize(40_000).allMatch(arrival -> arrival.delayMillis() <= 240);
        assertThat(releases).hasSizeBetween(185, 215);
        for (int i = 1; i < releases.size(); i++) {
            assertThat(releases.get(i) - releases.get(i - 1)).isBetween(999L, 3001L);
        }
    }

    @Test
    void anOutageCountsFromTheStartOfTheRun() {
        Link link = new Link(LinkSpec.parse("outage=500ms@2s"), 1);
        assertThat(run(link, 400, 10)).hasSize(400);
        link.change(LinkSpec.parse("outage=500ms@1s"));
        link.startRun(4000 * MS);
        link.send(PEER, new byte[1], 1, 5000 * MS);
        link.send(PEER, new byte[1], 1, 5499 * MS);
        assertThat(link.nextDueNanos()).isEqualTo(Long.MAX_VALUE);
        link.send(PEER, new byte[1], 1, 5500 * MS);
        assertThat(link.nextDueNanos()).isEqualTo(5500 * MS);
    }

    @Test
    void aOneOffStallCountsFromTheStartOfTheRun() {
        assertThat(delaysInRun("stall=1500ms@1s")).containsExactly(0L, 1500L, 500L, 0L, 0L, 0L);
    }

    @Test
    void aRampChangesTheDelayEvenlyAndStays() {
        assertThat(delaysInRun("delay=10ms,ramp=200ms/2s@1s")).containsExactly(10L, 10L, 110L, 210L, 210L, 210L);
        assertThat(delaysInRun("delay=150ms,ramp=-200ms/2s@1s")).containsExactly(150L, 150L, 50L, 0L, 0L, 0L);
    }

    @Test
    void duplicatesAndReordersTheStatedShares() {
        assertThat(run("duplicate=10%", 20_000, 10)).hasSizeBetween(21_850, 22_150);
        List<Arrival> arrivals = run("delay=30ms,reorder=20%", 20_000, 10);
        assertThat(arrivals).hasSize(20_000);
        assertThat(IntStream.range(1, arrivals.size())
                        .filter(i ->
                                arrivals.get(i).number() < arrivals.get(i - 1).number()))
                .hasSizeBetween(3850, 4150);
    }

    @Test
    void theQueueIsBounded() {
        assertThat(run("delay=1m", 20_000, 1)).hasSize(Link.MAX_IN_FLIGHT);
    }

    @Test
    void aSeedDecidesEverything() {
        LinkSpec spec = LinkSpec.parse("wifi,reorder=2%,duplicate=1%");
        assertThat(run(new Link(spec, 7), 2000, 16))
                .isEqualTo(run(new Link(spec, 7), 2000, 16))
                .isNotEqualTo(run(new Link(spec, 8), 2000, 16));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time_ms,delay_ms\n0,5\n100,20.5\n200,lost\n",
                "\uFEFFMy drive\r\n\r\nDelay (ms);Time_ms;\r\n5;0;\r\n;;\r\n20,5;100;\r\n\"LOST\";200;\r\n",
                "1000\t5\n1100\t20.5\n1200\tlost"
            })
    void aTraceLoopsAndBothDirectionsShareItsGaps(String csv, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("t.csv"), csv);
        LinkSpec spec = LinkSpec.parse("trace=t.csv", folder);
        Link link = new Link(spec, 3);
        List<Arrival> arrivals = run(link, 30, 100);

        assertThat(arrivals).hasSize(20).extracting(Arrival::delayMillis).containsOnly(5L, 20L);
        assertThat(run(link.reverse(spec), 30, 100)).isEqualTo(arrivals);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ltee|did you mean 'lte'",
                "lte,los=4%|did you mean 'loss'",
                "delay=45|'delay'",
                "loss=0.04|'loss'",
                "loss=101%|'loss'",
                "burst=0|'burst'",
                "stall=2s/1s|'stall'",
                "outage=1s|'outage'",
                "rate=96|'rate'",
                "rate=96kbps|such as 96kbit",
                "rate=0kbit|'rate'",
                "rate=1mbit,queue=5ms|'queue'",
                "lte,queue=64k|needs a bottleneck",
                "mtu=67|'mtu': '67' is not a whole number of bytes from 68 to 65535",
                "mtu=65536|'mtu'",
                "mtu=1220.5|such as 1220",
                "mtu=-1|'mtu'",
                "mtu=99999999999|such as 1220",
                "ramp=200ms/8s|200ms/8s@10s",
                "stall=1s|1500ms@10s",
                "jitter=|'jitter' needs a value",
                "outage=1s@5s,outage=1s@9s|'outage' is given for two moments",
                "100ms|as in delay=100ms",
                "lte, 100|as in delay=100ms",
                "5%|as in loss=5%",
                "ping=100ms|write delay=",
                "RTT=80ms,loss=1%|write delay=",
                "delay=1ms,lte|only the first part",
                "trace=missing.csv|no such file"
            })
    void aBadSpecNamesItsKey(String spec, String message) {
        assertThatThrownBy(() -> LinkSpec.parse(spec))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    /** The delays of packets sent at each of the run's first six seconds. */
    private static List<Long> delaysInRun(String spec) {
        Link link = new Link(LinkSpec.parse(spec), 1);
        link.startRun(0);
        return run(link, 6, 1000).stream().map(Arrival::delayMillis).toList();
    }

    private static IntStream lossRuns(List<Arrival> arrivals) {
        return IntStream.range(1, arrivals.size())
                .map(i -> arrivals.get(i).number() - arrivals.get(i - 1).number() - 1)
                .filter(length -> length > 0);
    }

    private static List<Arrival> run(String spec, int packets, int gapMillis) {
        return run(new Link(LinkSpec.parse(spec), 1), packets, gapMillis);
    }

    private static List<Arrival> run(Link link, int packets, int gapMillis) {
        List<Arrival> arrivals = new ArrayList<>();
        for (int sent = 0; sent < packets || link.nextDueNanos() != Long.MAX_VALUE; ) {
            long sendNanos = sent < packets ? sent * MS * gapMillis : Long.MAX_VALUE;
            if (sendNanos <= link.nextDueNanos()) {
                link.send(PEER, ByteBuffer.allocate(4).putInt(sent++).array(), 4, sendNanos);
            } else {
                link.deliver(link.nextDueNanos(), (from, data, length, now) -> {
                    int number = ByteBuffer.wrap(data).getInt();
                    arrivals.add(new Arrival(number, now / MS, now / MS - (long) number * gapMillis));
                });
            }
        }
        return arrivals;
    }

    @Test
    void theLaterOfTwoValuesWins() {
        LinkSpec link = LinkSpec.parse(LinkSpec.presets().get("wifi") + ",loss=5%,stall=1s@3s");

        assertThat(link.loss).isEqualTo(0.05);
        assertThat(link.stall).isEqualTo(new Stalls.Spec(1_000_000_000L, 3_000_000_000L, false));
        assertThat(link.delayNanos).isEqualTo(15_000_000);
    }
}
