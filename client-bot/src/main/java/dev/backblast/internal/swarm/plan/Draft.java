package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario as far as one source describes it: the flags, or a file. */
public record Draft(
        String name,
        @Nullable Integer bots,
        @Nullable Duration duration,
        @Nullable Duration warmup,
        @Nullable Long seed,
        Profile profile,
        List<Part> groups,
        List<Stages.Stage> stages,
        List<Threshold> thresholds) {

    public static final Draft EMPTY =
            new Draft("", null, null, null, null, Profile.EMPTY, List.of(), List.of(), List.of());

    /** The group of a run that names none. */
    static final String ONLY_GROUP = "bots";

    private static final int DEFAULT_BOTS = 16;
    private static final Duration DEFAULT_DURATION = Duration.ofSeconds(30);
    private static final Duration DEFAULT_WARMUP = Duration.ofSeconds(2);

    /** A group, with zero {@code bots} when the groups share the population equally. */
    public record Part(String name, int bots, Profile profile) {}

    public static long parseSeed(String text) {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            throw new UsageException("must be a whole number, not '" + text + "'", e);
        }
    }

    /** Lays flags over this file, in every group, and fills in the defaults. Thresholds add up. */
    public Scenario with(Draft flags, Vocabulary vocabulary) {
        List<Part> parts = groups.isEmpty() ? List.of(new Part(ONLY_GROUP, 0, Profile.EMPTY)) : groups;
        int botsInGroups = parts.stream().mapToInt(Part::bots).sum();
        Stages shape = stages.isEmpty()
                ? Stages.steady(
                        Objects.requireNonNullElse(bots, botsInGroups > 0 ? botsInGroups : DEFAULT_BOTS),
                        Objects.requireNonNullElse(duration, DEFAULT_DURATION))
                : new Stages(stages);
        Duration length = Objects.requireNonNullElse(flags.duration, shape.duration());
        Duration unmeasured =
                Objects.requireNonNullElse(flags.warmup, Objects.requireNonNullElse(warmup, defaultWarmup(length)));
        if (unmeasured.compareTo(length) >= 0) {
            throw new UsageException("the duration (" + Durations.format(length) + ") includes the warm-up ("
                    + Durations.format(unmeasured) + "), so it must be longer; change --duration or --warmup");
        }
        Scenario scenario = new Scenario(
                name,
                parts.stream()
                        .map(part -> flags.profile
                                .over(part.profile())
                                .over(profile)
                                .toGroup(part.name(), Math.max(1, part.bots()), vocabulary.defaultBehavior()))
                        .toList(),
                shape.scaled(Objects.requireNonNullElse(flags.bots, shape.peak()), length),
                unmeasured,
                Stream.concat(thresholds.stream(), flags.thresholds.stream())
                        .distinct()
                        .toList(),
                Optional.ofNullable(flags.seed != null ? flags.seed : seed));
        flags.thresholds.forEach(threshold -> threshold.requireKnown(vocabulary.metrics(), scenario.groupNames()));
        return scenario;
    }

    /** A run too short for the usual warm-up goes without. */
    private static Duration defaultWarmup(Duration length) {
        return length.compareTo(DEFAULT_WARMUP) > 0 ? DEFAULT_WARMUP : Duration.ZERO;
    }
}
