package dev.backblast.internal.sim;

import dev.backblast.game.Config;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.TomlSection;
import java.time.Duration;
import java.util.List;

/** A game's view of its TOML file. */
final class TomlConfig implements Config {
    private final TomlSection toml;

    TomlConfig(TomlSection toml) {
        this.toml = toml;
    }

    @Override
    public boolean has(String key) {
        return toml.has(key);
    }

    @Override
    public String text(String key, String fallback) {
        return toml.text(key).orElse(fallback);
    }

    @Override
    public int integer(String key, int fallback, int min, int max) {
        return toml.integer(key, min, max).orElse(fallback);
    }

    @Override
    public double decimal(String key, double fallback, double min, double max) {
        return toml.decimal(key, min, max).orElse(fallback);
    }

    @Override
    public double requiredDecimal(String key, double min, double max) {
        return toml.decimal(key, min, max).orElseThrow(() -> error(key, "is missing"));
    }

    @Override
    public Duration duration(String key, Duration fallback, Duration min, Duration max) {
        Duration value = toml.duration(key).orElse(fallback);
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw error(key, "must be from " + Durations.format(min) + " to " + Durations.format(max));
        }
        return value;
    }

    @Override
    public Config section(String key) {
        return new TomlConfig(toml.section(key));
    }

    @Override
    public List<Config> sections(String key) {
        return toml.sections(key).stream().<Config>map(TomlConfig::new).toList();
    }

    @Override
    public IllegalArgumentException error(String key, String problem) {
        return toml.error(key, problem);
    }
}
