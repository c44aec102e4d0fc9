package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.files.TextFiles;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.report.Metrics;
import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.TomlSection;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads a scenario from TOML. Every mistake names its file, line and key. */
public final class ScenarioFile {
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_GROUPS = 64;

    private final Path file;
    private final Vocabulary vocabulary;
    private final TomlSection top;

    private ScenarioFile(Path file, Vocabulary vocabulary) {
        this.file = file;
        this.vocabulary = vocabulary;
        String text = TextFiles.read(file, "scenario", MAX_BYTES);
        if (text.isBlank()) {
            // With no thresholds it would pass any run.
            throw new UsageException("scenario " + file + " is empty");
        }
        top = TomlSection.parse(file.toString(), text);
    }

    public static Draft read(Path file, Vocabulary vocabulary) {
        return new ScenarioFile(file, vocabulary).draft();
    }

    private Draft draft() {
        top.format(FORMAT);
        List<TomlSection> groupTables = top.sections("group");
        List<TomlSection> stageTables = top.sections("stage");
        List<Draft.Part> groups = groupTables.stream().map(this::group).toList();
        Draft draft = new Draft(
                top.text("name").orElse(file.getFileName().toString().replaceFirst("(?i)\\.toml$", "")),
                top.integer("bots", 1, Scenario.MAX_BOTS).orElse(null),
                top.duration("duration").orElse(null),
                top.duration("warmup").orElse(null),
                top.parsed("seed", Draft::parseSeed).orElse(null),
                profile(top),
                groups,
                stageTables.stream().map(ScenarioFile::stage).toList(),
                thresholds(groupTables, groups));
        // First, since a misspelt key would otherwise be reported as a missing one.
        top.refuseUnknownKeys();
        checkGroups(groupTables, groups);
        checkStages(stageTables, draft);
        return draft;
    }

    private Draft.Part group(TomlSection table) {
        return new Draft.Part(
                table.text("name").orElse("").strip(),
                table.integer("bots", 1, Scenario.MAX_BOTS).orElse(0),
                profile(table));
    }

    private Profile profile(TomlSection table) {
        Function<String, LinkSpec> link = spec -> LinkSpec.parse(spec, file.resolveSibling(""));
        LinkSpec bothWays = table.parsed("link", link).orElse(null);
        return new Profile(
                table.parsed("behavior", vocabulary::behavior).orElse(null),
                table.parsed("uplink", link).orElse(bothWays),
                table.parsed("downlink", link).orElse(bothWays),
                table.integer("input_rate", ClientSettings.MIN_INPUT_RATE, ClientSettings.MAX_INPUT_RATE)
                        .orElse(null),
                table.parsed("interp_back_time", Profile::parseBackTime).orElse(null),
                table.parsed("churn", Profile::parseChurn).orElse(null),
                table.parsed("room", Profile::parseRoom).orElse(null));
    }

    private static Stages.Stage stage(TomlSection table) {
        return new Stages.Stage(
                table.integer("bots", 0, Scenario.MAX_BOTS).orElse(0),
                table.duration("ramp").orElse(Duration.ZERO),
                table.duration("hold").orElse(Duration.ZERO));
    }

    private List<Threshold> thresholds(List<TomlSection> tables, List<Draft.Part> groups) {
        List<String> names = groups.isEmpty()
                ? List.of(Draft.ONLY_GROUP)
                : groups.stream().map(Draft.Part::name).toList();
        Metrics metrics = vocabulary.metrics();
        Function<String, Threshold> known = text -> Threshold.parse(text).requireKnown(metrics, names);
        List<Threshold> all = new ArrayList<>(top.list("thresholds", known));
        for (int i = 0; i < tables.size(); i++) {
            String name = names.get(i);
            all.addAll(tables.get(i).list("thresholds", known.andThen(threshold -> threshold.within(name))));
        }
        return all;
    }

    private static void checkGroups(List<TomlSection> tables, List<Draft.Part> groups) {
        Set<String> names = new HashSet<>();
        long total = 0;
        for (int i = 0; i < groups.size(); i++) {
            Draft.Part group = groups.get(i);
            TomlSection table = tables.get(i);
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

    private void checkStages(List<TomlSection> tables, Draft draft) {
        for (TomlSection table : tables) {
            if (!table.has("bots")) {
                throw table.error("bots", "is needed: the population that this stage reaches");
            } else if (!table.has("ramp") && !table.has("hold")) {
                throw table.error("hold", "a stage needs a ramp, a hold, or both");
            }
        }
        Duration length = draft.duration();
        if (!tables.isEmpty()) {
            for (String key : List.of("bots", "duration")) {
                if (top.has(key)) {
                    throw top.error(key, "comes from the stages; remove it, or them");
                }
            }
            Stages stages = new Stages(draft.stages());
            length = stages.duration();
            if (stages.peak() == 0 || length.isZero()) {
                throw tables.get(0).error(length.isZero() ? "hold" : "bots", "is zero in every stage");
            }
        }
        if (length != null && length.isZero()) {
            throw top.error("duration", "must be above zero");
        } else if (length != null && draft.warmup() != null && draft.warmup().compareTo(length) >= 0) {
            throw top.error("warmup", "must be shorter than the run, which lasts " + Durations.format(length));
        }
    }
}
