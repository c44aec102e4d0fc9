package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.text.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings that describe a run. Each flag overrides what a scenario file says. */
public final class ScenarioOptions {
    public static final Setting<Path> SCENARIO =
            Setting.file("scenario", "Groups, stages and thresholds in TOML. Flags override it.");
    public static final Setting<Optional<Threshold>> THRESHOLD = Setting.of(
                    "threshold",
                    "EXPR",
                    Threshold::parseOrNone,
                    "A condition to meet, or else exit with 99: shots_ghost==0, rtt_ms.p99.9{group:NAME}<150,"
                            + " glitch_pct{worst}<1. Quote it. A run that names no threshold gets built-in ones against bad play,"
                            + " which 'none' turns off.")
            .repeatable();

    static final Setting<Integer> BOTS =
            Setting.integer("bots", 1, Scenario.MAX_BOTS, "How many, over all shards. Default: 16.");
    static final Setting<Duration> DURATION = Setting.of(
            "duration",
            "DURATION",
            Durations::parse,
            "Counts from when the bots are in, and includes the warm-up. Default: 30s.");
    static final Setting<Duration> WARMUP =
            Setting.of("warmup", "DURATION", Durations::parse, "The start, which is not measured. Default: 2s.");
    static final Setting<Long> SEED =
            Setting.of("seed", "N", Parsers::signed64, "For the bots and the links. Default: random, printed.");

    /** Those that only the top level of a file may give. */
    static final List<Setting<?>> TOP_LEVEL = List.of(BOTS, DURATION, WARMUP, SEED);

    public static final List<Setting<?>> ALL = Setting.join(List.of(SCENARIO), TOP_LEVEL, GroupOptions.ALL);

    private ScenarioOptions() {}
}
