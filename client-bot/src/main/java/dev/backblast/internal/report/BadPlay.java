package dev.backblast.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Says in plain words when play was bad, whether or not a threshold asked. It goes by the worst bot, since one player's
 * ruined match is lost in the sum of many.
 */
final class BadPlay {
    private static final double SWOLLEN_MILLIS = 500;

    /** A metric, the value above which play is bad, and a sentence for the bot and its value. */
    private record Sign(String metric, double limit, String sentence) {}

    private static final List<Sign> SIGNS = List.of(
            new Sign(
                    "event_late_ms.p95",
                    500,
                    "Events were late: for %s, one in twenty came over %s ms after the scene had passed it."),
            new Sign(
                    "view_off_pct",
                    2,
                    "Other players were far off: %s drew them over half a metre from the truth in %s%% of frames."),
            new Sign("frozen_pct", 1, "Other players were frozen: %s had no news of them in %s%% of frames."),
            new Sign(
                    "self_error_m.p50",
                    0.25,
                    "The own player was far off: in half of its frames, %s drew itself over %s m from its place."),
            new Sign("input_starved_pct", 10, "Inputs came too late: the server had none from %s on %s%% of ticks."));

    private BadPlay() {}

    static List<String> warnings(Results results, GroupResults overall) {
        List<String> lines = new ArrayList<>();
        // A round trip is swollen against the best of its own group, whose link it shares.
        results.groups().values().stream()
                .flatMap(group -> swollen(group).stream())
                .findFirst()
                .ifPresent(lines::add);
        Map<String, GroupResults.Range> ranges = overall.ranges();
        for (Sign sign : SIGNS) {
            GroupResults.Range range = ranges.get(sign.metric);
            if (range != null && range.max() > sign.limit) {
                lines.add(sign.sentence.formatted(range.maxBot(), Numbers.brief(range.max())));
            }
        }
        return lines;
    }

    private static Optional<String> swollen(GroupResults group) {
        double least = group.total().metrics().get("rtt_ms.min");
        return Optional.ofNullable(group.ranges().get("rtt_ms.p95"))
                .filter(range -> range.max() > least + SWOLLEN_MILLIS)
                .map(range -> "The round trip was swollen: for " + range.maxBot() + ", one in twenty took over "
                        + Numbers.brief(range.max()) + " ms, on a link that can do " + Numbers.brief(least) + " ms.");
    }
}
