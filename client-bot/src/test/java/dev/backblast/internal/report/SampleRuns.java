package dev.backblast.internal.report;

import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Spread;
import java.util.List;
import java.util.Map;

/** Small reports whose numbers are known. */
public final class SampleRuns {
    /** A name that would break out of any format that did not escape it. */
    public static final String HOSTILE = "</script><img src=x onerror=alert(1)>&\"]]>{{data}}$1";

    private SampleRuns() {}

    /** Two cable bots with round trips of 10 and 20 ms, and one with 300 ms and a ghost shot. */
    public static Results results() {
        Results results = new Results(List.of("cable", HOSTILE), List.of());
        addBot(results, "cable-0", "cable", 10, 100, 0);
        addBot(results, "cable-1", "cable", 20, 99, 0);
        addBot(results, HOSTILE + "-0", HOSTILE, 300, 1, 1);
        return results;
    }

    public static void addBot(Results results, String name, String group, int rttMillis, int samples, int ghosts) {
        Measurements bot = new Measurements();
        bot.count(Count.BOTS_CONNECTED, 1);
        bot.count(Count.BOT_MICROS, 1_000_000);
        bot.record(Spread.RTT_MS, rttMillis, samples);
        bot.count(Count.SHOTS_GHOST, ghosts);
        results.addBot(name, group, bot);
        results.chart(new ChartFeed.Sample(group, 0, bot), 1);
        results.chart(new ChartFeed.Sample(group, 1, bot), 2);
    }

    /**
     * Half an hour of two cable bots at 30 ms, beside a mobile one at 400 ms. From 16:48 to 16:52, cable-1 is at 338.944 ms
     * and has a ghost shot each second.
     */
    public static Results spike() {
        Results results = new Results(List.of("cable", "mobile"), List.of());
        for (String name : List.of("cable-0", "cable-1", "mobile-0")) {
            String group = name.substring(0, name.indexOf('-'));
            Measurements bot = new Measurements();
            for (int second = 0; second < 1800; second++) {
                boolean spike = name.equals("cable-1") && second >= 1008 && second < 1012;
                Measurements seen = new Measurements();
                seen.count(Count.BOTS_CONNECTED, second == 0 ? 1 : 0);
                seen.count(Count.BOT_MICROS, 1_000_000);
                seen.count(Count.SHOTS_GHOST, spike ? 1 : 0);
                seen.record(Spread.RTT_MS, group.equals("mobile") ? 400 : spike ? 338.944 : 30, 30);
                results.chart(new ChartFeed.Sample(group, second, seen), second + 1);
                bot.add(seen);
            }
            results.addBot(name, group, bot);
        }
        return results;
    }

    public static Report report(Results results, String... thresholds) {
        return sized(3, results, thresholds);
    }

    public static Report sized(int bots, Results results, String... thresholds) {
        return build(bots, 0, 1, 7, results, thresholds);
    }

    public static Report shard(int index, int count, long seed, Results results, String... thresholds) {
        return build(3, index, count, seed, results, thresholds);
    }

    private static Report build(int bots, int index, int count, long seed, Results results, String... thresholds) {
        RunInfo run = new RunInfo(
                "swarm",
                HOSTILE,
                "arena",
                seed,
                bots,
                2,
                0,
                results.groups().keySet().stream()
                        .map(name -> new RunInfo.GroupInfo(name, "fighter", "lan", "lan"))
                        .toList(),
                Map.of("seed", Long.toString(seed)),
                List.of(thresholds),
                false,
                List.of(),
                count,
                List.of(new RunInfo.ShardInfo(
                        index, List.of(), "2026-01-01T00:00:00Z", "2026-01-01T00:00:02Z", false)));
        return new Report(run, results, null);
    }
}
