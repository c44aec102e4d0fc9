package dev.backblast.internal.server.config;

import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The values that were given for settings, each checked when it was put in, and where they came from. */
public final class Configuration {
    public static final Configuration EMPTY = new Configuration(Map.of());

    private final Map<String, Given> byName;

    /** A setting's values as they were written; {@code source} is the flag, the variable or the file. */
    record Given(List<String> texts, String source) {}

    private Configuration(Map<String, Given> byName) {
        this.byName = byName;
    }

    /**
     * This, with a setting replaced.
     *
     * @throws UsageException naming the source, when the setting does not take one of the texts
     */
    public Configuration with(Setting<?> setting, List<String> texts, String source) {
        try {
            var unused = texts.stream().map(setting.parser()).toList();
        } catch (IllegalArgumentException e) {
            throw new UsageException(source + ": " + e.getMessage(), e);
        }
        return overriddenBy(new Configuration(Map.of(setting.name(), new Given(List.copyOf(texts), source))));
    }

    /** This, with the settings that {@code upper} gives replaced. Lists are replaced whole. */
    public Configuration overriddenBy(Configuration upper) {
        Map<String, Given> merged = new HashMap<>(byName);
        merged.putAll(upper.byName);
        return new Configuration(merged);
    }

    public boolean isGiven(Setting<?> setting) {
        return byName.containsKey(setting.name());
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

    public <T> List<T> all(Setting<T> setting) {
        return effective(setting).texts().stream().map(setting.parser()).toList();
    }

    Given effective(Setting<?> setting) {
        String fallback = setting.fallback();
        return byName.getOrDefault(
                setting.name(), new Given(fallback == null ? List.of() : List.of(fallback), "default"));
    }
}
