package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values that were given for settings, each checked when it was put in, and where they came from. */
public final class Configuration {
    public static final Configuration EMPTY = new Configuration(Map.of());

    private final Map<String, Given> byName;

    /** A setting's values as they were written and as they were read; {@code source} is the flag, the variable or the file. */
    record Given(List<String> texts, List<?> values, String source) {}

    private Configuration(Map<String, Given> byName) {
        this.byName = byName;
    }

    /** Reads a table of a file. File names in it count from its own folder, wherever the command starts. */
    public static Configuration read(List<Setting<?>> table, ConfigTable toml, Path file) {
        Map<String, Given> read = new HashMap<>();
        for (Setting<?> setting : table) {
            List<?> values = toml.list(setting.key(), setting.parser()).stream()
                    .map(value -> beside(file, value))
                    .toList();
            if (values.size() > 1 && setting.arity() != Setting.Arity.MANY) {
                throw toml.error(setting.key(), "must be a single value");
            } else if (!values.isEmpty()) {
                read.put(setting.name(), new Given(toml.list(setting.key(), text -> text), values, file.toString()));
            }
        }
        return new Configuration(read);
    }

    /**
     * This, with a setting replaced.
     *
     * @throws UsageException naming the source, when the setting does not take one of the texts
     */
    public Configuration with(Setting<?> setting, List<String> texts, String source) {
        return replacing(setting, parse(setting, texts, source));
    }

    /** This, with a value from a program. It passes the same checks as one from a person. */
    public Configuration with(Setting<?> setting, Object value) {
        return with(setting, List.of(Setting.text(value)), setting.name());
    }

    /** This, with what was given for a setting read again by its parser. */
    public Configuration reparsed(Setting<?> setting) {
        Given given = byName.get(setting.name());
        return given == null ? this : with(setting, given.texts(), given.source());
    }

    /** This, with a setting taken from another unless it is given itself. */
    public <T> Configuration orElse(Setting<T> setting, Setting<T> other) {
        return isGiven(setting) || !isGiven(other) ? this : replacing(setting, effective(other));
    }

    /** This, with the settings that {@code upper} gives replaced. Lists are replaced whole. */
    public Configuration overriddenBy(Configuration upper) {
        Map<String, Given> merged = new HashMap<>(byName);
        merged.putAll(upper.byName);
        return new Configuration(merged);
    }

    /** What this gives for some settings, and nothing else. */
    public Configuration only(Setting<?>... settings) {
        Map<String, Given> kept = new HashMap<>(byName);
        kept.keySet().retainAll(Stream.of(settings).map(Setting::name).toList());
        return new Configuration(kept);
    }

    public boolean isGiven(Setting<?> setting) {
        return byName.containsKey(setting.name());
    }

    /** The file that each value names, if it names one. */
    public List<Path> files() {
        return byName.values().stream()
                .<Object>flatMap(given -> given.values().stream())
                .map(value -> value instanceof ModeFile mode ? mode.file() : value)
                .flatMap(value -> value instanceof Path file ? Stream.of(file) : Stream.empty())
                .toList();
    }

    /** Refuses settings that would have no effect, if any is given. */
    public void refuse(List<? extends Setting<?>> useless, String why) {
        for (Setting<?> setting : useless) {
            if (isGiven(setting)) {
                throw new UsageException(setting.flag() + " " + why);
            }
        }
    }

    /** The value of a setting that is required or has a default. */
    public <T> T get(Setting<T> setting) {
        return atLeastOne(setting).get(0);
    }

    public <T> List<T> atLeastOne(Setting<T> setting) {
        List<T> values = all(setting);
        if (values.isEmpty()) {
            throw new UsageException(setting.flag() + " " + setting.label() + " is required");
        }
        return values;
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return all(setting).stream().findFirst();
    }

    @SuppressWarnings("unchecked") // The values filed under a setting's name came from its parser.
    public <T> List<T> all(Setting<T> setting) {
        return (List<T>) effective(setting).values();
    }

    /** A setting's values as they were written. */
    public List<String> texts(Setting<?> setting) {
        return effective(setting).texts();
    }

    Given effective(Setting<?> setting) {
        Given given = byName.get(setting.name());
        return given != null
                ? given
                : parse(setting, Stream.ofNullable(setting.fallback()).toList(), "default");
    }

    private static Object beside(Path file, Object value) {
        if (value instanceof ModeFile mode) {
            return new ModeFile(mode.name(), file.resolveSibling(mode.file()));
        }
        return value instanceof Path path ? file.resolveSibling(path) : value;
    }

    private Configuration replacing(Setting<?> setting, Given given) {
        return overriddenBy(new Configuration(Map.of(setting.name(), given)));
    }

    private static Given parse(Setting<?> setting, List<String> texts, String source) {
        try {
            return new Given(
                    List.copyOf(texts), texts.stream().map(setting.parser()).toList(), source);
        } catch (IllegalArgumentException e) {
            throw new UsageException(source + ": " + e.getMessage(), e);
        }
    }
}
