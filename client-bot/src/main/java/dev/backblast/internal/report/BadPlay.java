package dev.backblast.internal.report;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.MetricName;
import dev.backblast.internal.measure.Metrics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The signs that play was bad. Each is a warning in plain words, and a built-in threshold for a run that names none. They
 * go by the worst bot, since one player's ruined match is lost in the sum of many. Where bots come and go, that is the
 * worst of those that lasted, or else one that has played for a second would decide. Cheaters are meant to fare badly, and
 * are left out.
 */
final class BadPlay {
    private static final double SWOLLEN_MILLIS = 500;
    private static final double BRIEF_STAY_SECONDS = 5;

    /** In a steady run, all bots together miss no more of it than this. */
    private static final double MISSED_SECONDS = 1;

    /** A threshold that good play meets, and a sentence for the value that broke it and that value's bot. */
    private record Sign(Threshold threshold, String sentence) {
        Sign(String threshold, String sentence) {
            this(Threshold.parse(threshold), sentence);
        }

        Sign within(@Nullable String group) {
            return group == null ? this : new Sign(threshold.within(group), sentence);
        }
    }

    /** It depends on how much of the game its rules decide, so it is only ever a warning. */
    private static final Sign OWN_ERROR = new Sign(
            "self_error_m.p50{worst}<=0.25",
            "The own player was far off: in half of its frames, %2$s drew itself over %1$s m from its place.");

    private static final List<Sign> SIGNS = List.of(
            new Sign("shots_ghost==0", "Shots were animated and never carried out: %1$s in all."),
            new Sign(
                    "event_late_ms.p95{worst}<=500",
                    "Events were late: for %2$s, one in twenty came over %1$s ms after the scene had passed it."),
            new Sign(
                    "view_off_pct{worst}<=2",
                    "Other players were far off: %2$s drew them over half a metre from the truth in %1$s%% of frames."),
            new Sign(
                    "frozen_pct{worst}<=1", "Other players were frozen: %2$s had no news of them in %1$s%% of frames."),
            new Sign(
                    "entity_snaps_per_min{worst}<=10",
                    "Entities jumped: for %2$s, %1$s corrections a minute were too large to blend."),
            new Sign(
                    "input_starved_pct{worst}<=10",
                    "Inputs came too late: the server had none from %2$s on %1$s%% of ticks."),
            OWN_ERROR);

    /** The metrics that the signs go by. */
    static final List<String> METRICS = Stream.concat(SIGNS.stream(), Stream.of(swollenFrom(0)))
            .map(sign -> sign.threshold.metric().key())
            .toList();

    private final Report report;
    private final List<String> honest;
    private final boolean steady;
    private final List<Sign> signs = new ArrayList<>();

    BadPlay(Report report) {
        this.report = report;
        List<RunInfo.GroupInfo> groups = report.run().groups();
        honest = groups.stream()
                .filter(group -> !Behaviors.isCheater(group.behavior()))
                .map(RunInfo.GroupInfo::name)
                .toList();
        Measurements total = report.overall().total();
        double measuredSeconds =
                report.results().timeline().seconds() - report.run().warmupSeconds();
        steady = total.botSeconds() >= measuredSeconds * total.get(Count.BOTS_CONNECTED) - MISSED_SECONDS;
        boolean eachHasAWorst = steady
                || honest.stream()
                        .noneMatch(group -> report.results()
                                .group(group)
                                .ofLastingBots()
                                .ranges()
                                .isEmpty());
        if (honest.size() == groups.size() && (eachHasAWorst || groups.size() == 1)) {
            signs.addAll(SIGNS);
        } else {
            honest.forEach(group -> SIGNS.forEach(sign -> signs.add(sign.within(group))));
        }
        // A round trip is swollen against the best of its own group, whose link it shares.
        for (String group : honest) {
            double least = report.results().group(group).total().metrics().get("rtt_ms.min");
            if (!Double.isNaN(least)) {
                signs.add(swollenFrom(least).within(groups.size() == 1 ? null : group));
            }
        }
    }

    /** The built-in thresholds, judged. One with no samples is left out: a lone bot draws no others. */
    List<Threshold.Check> checks() {
        return signs.stream()
                .filter(sign -> !sign.threshold.metric().equals(OWN_ERROR.threshold.metric()))
                .flatMap(sign -> check(sign).stream())
                .toList();
    }

    /** The bots by which a built-in threshold is judged. */
    GroupResults scope(Threshold threshold) {
        return steady || !threshold.worst()
                ? report.scope(threshold)
                : report.scope(threshold).ofLastingBots();
    }

    /** A sentence for each kind of sign that shows. */
    List<String> warnings() {
        Map<MetricName, String> byKind = new LinkedHashMap<>();
        for (Sign sign : signs) {
            check(sign)
                    .filter(check -> !check.passed())
                    .ifPresent(check -> byKind.putIfAbsent(
                            sign.threshold.metric(),
                            sign.sentence.formatted(Numbers.brief(check.value()), whose(check))));
        }
        List<String> lines = new ArrayList<>(byKind.values());
        Measurements total = new Measurements();
        honest.forEach(group -> total.add(report.results().group(group).total()));
        if (total.get(Count.SHOTS_CLAMPED) > 0) {
            lines.add(clamped(total.metrics()));
        }
        double stay = total.botSeconds() / total.get(Count.BOTS_DISMISSED);
        if (stay < BRIEF_STAY_SECONDS) {
            lines.add("Bots hardly played: the rules kicked them or closed their rooms "
                    + Numbers.brief(total.get(Count.BOTS_DISMISSED)) + " times, once for each " + Numbers.brief(stay)
                    + " s of play.");
        }
        return lines;
    }

    /** If none of its bots has lasted, it goes by all of them together. */
    private Optional<Threshold.Check> check(Sign sign) {
        Threshold each = sign.threshold;
        GroupResults scope = scope(each);
        Threshold together = new Threshold(each.metric(), each.group(), false, each.comparison(), each.limit());
        return Optional.of((scope.ranges().isEmpty() ? together : each).check(scope))
                .filter(check -> !Double.isNaN(check.value()));
    }

    private static String whose(Threshold.Check check) {
        String group = check.threshold().group();
        return Objects.requireNonNullElse(check.bot(), "the average bot" + (group == null ? "" : " of " + group));
    }

    private static Sign swollenFrom(double leastMillis) {
        return new Sign(
                "rtt_ms.p95{worst}<=" + Math.round(leastMillis + SWOLLEN_MILLIS),
                "The round trip was swollen: for %2$s, one in twenty took over %1$s ms, on a link that can do "
                        + Numbers.brief(leastMillis) + " ms.");
    }

    /** A shot is seen once the scene has caught up with it, so that time is also how old its own scene was. */
    private static String clamped(Metrics metrics) {
        return "Shots were not judged as they were drawn: the rewind was cut short for "
                + Numbers.brief(metrics.get("shots_clamped")) + " of " + Numbers.brief(metrics.get("shots_spawned"))
                + ". Raise the server's --max-rewind if it is less than the age of their scenes, which for one in a"
                + " hundred was over " + Numbers.brief(metrics.get("shot_visible_ms.p99")) + " ms.";
    }
}
