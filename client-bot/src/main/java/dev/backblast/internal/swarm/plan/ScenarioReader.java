package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.TomlParser;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes a scenario of a TOML file, the flags over it, and the defaults. A mistake names its file, line and key. */
public final class ScenarioReader {
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_GROUPS = 64;
    private static final int DEFAULT_BOTS = 16;
    private static final Duration DEFAULT_DURATION = Duration.ofSeconds(30);
    private static final Duration DEFAULT_WARMUP = Duration.ofSeconds(2);

    /** A group, with zero {@code bots} when the groups share the population equally. */
    private record Part(String name, int bots, Configuration options) {}

    /** The group of a run that names none. */
    private static final Part ONLY_GROUP = new Part("bots", 0, Configuration.EMPTY);

    private final Configuration flags;
    private final LoadedGame game;
    private final Behaviors behaviors;
    private final Path file;
    private final ConfigTable top;
    private final List<ConfigTable> groupTables;
    private final List<ConfigTable> stageTables;

    private ScenarioReader(Configuration flags, LoadedGame game, ClassLoader loader) {
        this.flags = flags;
        this.game = game;
        behaviors = new Behaviors(game, loader);
        file = flags.find(ScenarioOptions.SCENARIO).orElse(Path.of(""));
        top = TomlParser.parse(
                        file.toString(),
                        flags.find(ScenarioOptions.SCENARIO)
                                .map(ScenarioReader::text)
                                .orElse(""))
                .read();
        top.format(FORMAT);
        groupTables = top.sections("group");
        stageTables = top.sections("stage");
    }

    /** The scenario may name the game's scores, and the behaviours and metrics that the loader has for it. */
    public static Scenario read(Configuration flags, LoadedGame game, ClassLoader loader) {
        return new ScenarioReader(flags, game, loader).scenario();
    }

    private static String text(Path file) {
        String text = TextFiles.read(file, "scenario", MAX_BYTES);
        if (text.isBlank()) {
            // With no thresholds it would pass any run.
            throw new UsageException("scenario " + file + " is empty");
        }
        return text;
    }

    private Scenario scenario() {
        String name = top.text("name").orElse(String.valueOf(file.getFileName()).replaceFirst("(?i)\\.toml$", ""));
        Configuration own = Configuration.read(ScenarioOptions.TOP_LEVEL, top, file);
        Configuration shared = GroupOptions.read(top, file, behaviors);
        List<Part> parts = groupTables.isEmpty()
                ? List.of(ONLY_GROUP)
                : groupTables.stream().map(this::part).toList();
        List<Stages.Stage> stages =
                stageTables.stream().map(ScenarioReader::stage).toList();
        List<Optional<Threshold>> thresholds =
                thresholds(parts.stream().map(Part::name).toList());
        // First, since a misspelt key would otherwise be reported as a missing one.
        top.refuseUnknownKeys();
        checkGroups(parts);
        Stages shape = stages.isEmpty() ? steady(own, parts) : checked(new Stages(stages));
        Duration length = flags.find(ScenarioOptions.DURATION).orElse(shape.duration());
        if (length.isZero()) {
            throw new UsageException("--duration must be above zero");
        }
        Duration warmup = warmup(own, shape.duration(), length);
        return new Scenario(
                name,
                parts.stream()
                        .map(part -> GroupOptions.group(
                                part.name, Math.max(1, part.bots), List.of(shared, part.options), flags, behaviors))
                        .toList(),
                shape.scaled(flags.find(ScenarioOptions.BOTS).orElse(shape.peak()), length),
                warmup,
                thresholds.stream().flatMap(Optional::stream).distinct().toList(),
                thresholds.isEmpty(),
                own.overriddenBy(flags).find(ScenarioOptions.SEED));
    }

    private Part part(ConfigTable table) {
        return new Part(
                table.text("name").orElse("").strip(),
                table.integer("bots", 1, Scenario.MAX_BOTS).orElse(0),
                GroupOptions.read(table, file, behaviors));
    }

    private static Stages.Stage stage(ConfigTable table) {
        return new Stages.Stage(
                table.integer("bots", 0, Scenario.MAX_BOTS).orElse(0),
                table.duration("ramp").orElse(Duration.ZERO),
                table.duration("hold").orElse(Duration.ZERO));
    }

    /** Those of the file, its groups and the flags add up. */
    private List<Optional<Threshold>> thresholds(List<String> groups) {
        UnaryOperator<Optional<Threshold>> known = named -> named.map(threshold -> requireKnown(threshold, groups));
        Function<String, Optional<Threshold>> parse = known.compose(Threshold::parseOrNone);
        List<Optional<Threshold>> all = new ArrayList<>(top.list("thresholds", parse));
        for (int i = 0; i < groupTables.size(); i++) {
            String name = groups.get(i);
            all.addAll(groupTables.get(i).list("thresholds", parse.andThen(named -> named.map(it -> it.within(name)))));
        }
        flags.all(ScenarioOptions.THRESHOLD).stream().map(known).forEach(all::add);
        return all;
    }

    /** Refuses a threshold on something that a run of this game will not measure, or that could mean two things. */
    private Threshold requireKnown(Threshold threshold, List<String> groups) {
        String name = threshold.metric().toString();
        if (game.schema().scores().stream().anyMatch(score -> score.name().equals(name))) {
            if (!game.scoreNames().contains(name)) {
                throw new UsageException(
                        "the score '" + name + "' is server-only, so no bot can report it; make it ownerOnly()");
            } else if (Measurements.isBuiltIn(name)) {
                throw new UsageException(
                        "'" + name + "' is both a score of this game and a metric of Backblast's; write score_" + name
                                + " for the score, or rename it to ask for the metric");
            }
        }
        Measurements none = new Measurements();
        game.scoreNames().forEach(score -> none.scored(score, 0));
        behaviors.declareMetricsIn(none);
        return threshold.requireKnown(none.allMetrics(), groups);
    }

    private void checkGroups(List<Part> groups) {
        Set<String> names = new HashSet<>();
        long total = 0;
        for (int i = 0; i < groupTables.size(); i++) {
            Part group = groups.get(i);
            ConfigTable table = groupTables.get(i);
            total += group.bots();
            if (!group.name().matches("[^\\p{Cc}\\p{Zl}\\p{Zp}]{1,100}")) {
                throw table.error("name", "is needed: 1 to 100 characters, none of them a control character");
            } else if (!names.add(group.name())) {
                throw table.error("name", "another group is already called '" + group.name() + "'");
            } else if (i >= MAX_GROUPS) {
                throw table.error("name", "a scenario has at most " + MAX_GROUPS + " groups");
            } else if ((group.bots() == 0) != (groups.get(0).bots() == 0)) {
                throw table.error("bots", "give it in every group, or in none for equal shares");
            } else if (total > Scenario.MAX_BOTS) {
                throw table.error("bots", "the groups add up to more than " + Scenario.MAX_BOTS);
            }
        }
    }

    private Stages steady(Configuration own, List<Part> groups) {
        int botsInGroups = groups.stream().mapToInt(Part::bots).sum();
        Duration length = own.find(ScenarioOptions.DURATION).orElse(DEFAULT_DURATION);
        if (length.isZero()) {
            throw top.error("duration", "must be above zero");
        }
        return Stages.steady(
                own.find(ScenarioOptions.BOTS).orElse(botsInGroups > 0 ? botsInGroups : DEFAULT_BOTS), length);
    }

    private Stages checked(Stages stages) {
        for (ConfigTable table : stageTables) {
            if (!table.has("bots")) {
                throw table.error("bots", "is needed: the population that this stage reaches");
            } else if (!table.has("ramp") && !table.has("hold")) {
                throw table.error("hold", "a stage needs a ramp, a hold, or both");
            }
        }
        for (String key : List.of("bots", "duration")) {
            if (top.has(key)) {
                throw top.error(key, "comes from the stages; remove it, or them");
            }
        }
        if (stages.peak() == 0 || stages.duration().isZero()) {
            throw stageTables.get(0).error(stages.duration().isZero() ? "hold" : "bots", "is zero in every stage");
        }
        return stages;
    }

    /** A run too short for the usual warm-up goes without. */
    private Duration warmup(Configuration own, Duration lengthInFile, Duration length) {
        boolean fileGivesLength = top.has("duration") || !stageTables.isEmpty();
        if (fileGivesLength
                && own.find(ScenarioOptions.WARMUP).orElse(Duration.ZERO).compareTo(lengthInFile) >= 0) {
            throw top.error("warmup", "must be shorter than the run, which lasts " + Durations.format(lengthInFile));
        }
        Duration warmup = own.overriddenBy(flags)
                .find(ScenarioOptions.WARMUP)
                .orElse(length.compareTo(DEFAULT_WARMUP) > 0 ? DEFAULT_WARMUP : Duration.ZERO);
        if (warmup.compareTo(length) >= 0) {
            throw new UsageException("the duration (" + Durations.format(length) + ") includes the warm-up ("
                    + Durations.format(warmup) + "), so it must be longer; change --duration or --warmup");
        }
        return warmup;
    }
}
