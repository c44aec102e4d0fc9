package dev.backblast.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.measure.Measurements;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergerTest {
    private final Merger merger = new Merger();

    @Test
    void addsHistogramsAndJudgesTheWholeOnce() {
        Report fast = shard(0, 2, 7, 10, 995);
        merger.add("b.json", shard(1, 2, 7, 500, 5));
        merger.add("a.json", fast);
        Report whole = merger.merge(List.of(Threshold.parseOrNone("rtt_ms.max{worst}<100")));

        assertThat(fast.checks()).isEmpty();
        assertThat(whole.metrics().get("rtt_ms.p99"))
                .as("not the mean of 10 and 500")
                .isCloseTo(10, within(0.05));
        assertThat(whole.checks()).extracting(Threshold.Check::measured).containsExactly("2", "500 (bot-1)");
        assertThat(whole.checks()).extracting(Threshold.Check::passed).containsExactly(true, false);
    }

    @Test
    void refusesReportsOfDifferentRuns() {
        merger.add("a.json", shard(0, 2, 7, 10, 1));
        assertThatThrownBy(() -> merger.add("b.json", shard(1, 2, 8, 10, 1)))
                .hasMessage("a.json and b.json are from different runs: seed is 7 in one and 8 in the other");
    }

    @Test
    void namesRepeatedAndMissingShards() {
        merger.add("a.json", shard(1, 3, 7, 10, 1));
        merger.add("b.json", shard(1, 3, 7, 10, 1));
        assertThatThrownBy(() -> merger.merge(List.of()))
                .hasMessage("shard 1/3 is repeated, in a.json and b.json; missing shards 0/3, 2/3");
    }

    @Test
    void namesOnlyTheFirstOfManyMissingShards() {
        merger.add("a.json", shard(1, 1000, 7, 10, 1));
        assertThatThrownBy(() -> merger.merge(List.of()))
                .hasMessage("missing shards 0/1000, 2/1000, 3/1000, 4/1000, 5/1000, and 994 more");

        for (int index = 1; index < 1000; index += 2) {
            merger.add("b.json", shard(index, 1000, 7, 10, 1));
            merger.add("c.json", shard(index, 1000, 7, 10, 1));
        }
        assertThatThrownBy(() -> merger.merge(List.of()))
                .hasMessageEndingWith(
                        "and 496 more; missing shards 0/1000, 2/1000, 4/1000, 6/1000, 8/1000, and 495 more");
    }

    @Test
    void judgesTheWorstBotByAPercentileOnlyIfEveryShardTookIt() {
        Threshold unusual = Threshold.parse("rtt_ms.p(97){worst}<100");
        Report asked = shard(0, unusual, 10);
        merger.add("a.json", asked);
        merger.add("b.json", shard(1, unusual, 500));
        Merger mixed = new Merger();
        mixed.add("a.json", asked);
        mixed.add("b.json", shard(1, 2, 7, 500, 5));

        assertThat(merger.merge(List.of(Threshold.parseOrNone("rtt_ms.min{worst}>50")))
                        .checks())
                .extracting(Threshold.Check::measured)
                .containsExactly("500 (bot-1)", "10 (bot-0)");
        assertThatThrownBy(() -> mixed.merge(List.of())).hasMessageContaining("do not hold each bot's rtt_ms.p97");
    }

    @Test
    void aSearchThatIsMergedAloneKeepsItsOutcome() {
        Report run = SampleRuns.report(SampleRuns.results());
        Limit none = Limit.of(List.of(new Limit.Step(3, false, "generator", List.of("too slow"))));
        merger.add("a.json", new Report(run.run(), run.results(), none));

        assertThat(merger.merge(List.of()).verdict()).isEqualTo(Report.Status.FAILED);
    }

    @Test
    void manyGroupsGetLongerSlotsAndNotMoreOfThem() {
        Results results =
                new Results(IntStream.range(0, 64).mapToObj(String::valueOf).toList(), List.of());
        IntStream.range(0, 240).forEach(i -> results.chart(new ChartFeed.Sample("0", i, new Measurements()), i + 1));

        assertThat(results.timeline().slots()).hasSize(240);
        assertThat(results.groupTimelines().get("0").slots()).hasSize(30);
    }

    @Test
    void aTimelineOfAnyLengthStaysBoundedAndLosesNothing() {
        Measurements second = new Measurements();
        second.count(Count.SHOTS_UNASKED, 1);
        Timeline day = new Timeline(Timeline.MAX_SLOTS);
        Timeline minute = new Timeline(Timeline.MAX_SLOTS);
        IntStream.range(0, 86_400).forEach(i -> day.record(i, i + 1, second));
        IntStream.range(0, 60).forEach(i -> minute.record(i, i + 1, second));
        minute.add(day);

        assertThat(minute.slots()).hasSizeBetween(Timeline.MAX_SLOTS / 2, Timeline.MAX_SLOTS);
        assertThat(minute.slots().get(0).metrics().get("shots_unasked")).isEqualTo(minute.slotSeconds() + 60.0);
        assertThat(minute.slots().stream()
                        .mapToDouble(slot -> slot.metrics().get("shots_unasked"))
                        .sum())
                .isEqualTo(86_460);
    }

    private static Report shard(int index, Threshold threshold, int rttMillis) {
        Results results = new Results(List.of("bots"), List.of(), Coverage.of(List.of(threshold)));
        SampleRuns.addBot(results, "bot-" + index, "bots", rttMillis, 5, 0);
        return SampleRuns.shard(index, 2, 7, results, threshold.toString());
    }

    private static Report shard(int index, int count, long seed, int rttMillis, int samples) {
        Results results = new Results(List.of("bots"), List.of());
        SampleRuns.addBot(results, "bot-" + index, "bots", rttMillis, samples, 0);
        return SampleRuns.shard(index, count, seed, results, "bots_connected==2");
    }
}
